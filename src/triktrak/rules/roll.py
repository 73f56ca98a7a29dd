"""A throw of two dice."""

import re
from dataclasses import dataclass

from .arguments import whole_number
from .errors import InvalidOptionError, UnreadableError, excerpt

_TYPED_ROLL = re.compile(r"\s*([1-6])\s*[-–,:/x]?\s*([1-6])\s*")


@dataclass(frozen=True)
class Roll:
    """Two dice. Their order does not matter: `Roll(1, 3) == Roll(3, 1)`."""

    high: int
    low: int

    def __post_init__(self) -> None:
        first, second = whole_number(self.high) or 0, whole_number(self.low) or 0
        if not (1 <= first <= 6 and 1 <= second <= 6):
            raise InvalidOptionError("bad_dice", dice=excerpt((self.high, self.low)))
        object.__setattr__(self, "high", max(first, second))
        object.__setattr__(self, "low", min(first, second))

    @classmethod
    def parse(cls, text: str) -> "Roll":
        """Read `31`, `3-1` or `1 3`."""
        match = _TYPED_ROLL.fullmatch(text) if isinstance(text, str) and len(text) < 100 else None
        if not match:
            raise UnreadableError("bad_roll", text=excerpt(text))
        return cls(int(match[1]), int(match[2]))

    @property
    def is_double(self) -> bool:
        """Whether the dice are alike."""
        return self.high == self.low

    @property
    def ways(self) -> int:
        """How many of the 36 throws give this roll."""
        return 1 if self.is_double else 2

    @property
    def dice(self) -> tuple[int, ...]:
        """The numbers to play, largest first: four for a double."""
        return (self.high,) * 4 if self.is_double else (self.high, self.low)

    @property
    def spoken(self) -> str:
        """The roll as it reads in a sentence: `3-1`."""
        return f"{self.high}-{self.low}"

    def __str__(self) -> str:
        return f"{self.high}{self.low}"

    def __repr__(self) -> str:
        return f"Roll({self.high}, {self.low})"


# The engine lists the rolls in this order too.
ALL_ROLLS = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))
