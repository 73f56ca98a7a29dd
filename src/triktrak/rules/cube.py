"""The doubling cube."""

from dataclasses import dataclass, replace
from typing import Literal

from .arguments import whole_number
from .errors import InvalidOptionError, excerpt

Owner = Literal["centre", "on_roll", "opponent"]

_MOST_BITS = 100  # far beyond any game, and within what the engine can count
_SWAPPED: dict[Owner, Owner] = {"centre": "centre", "on_roll": "opponent", "opponent": "on_roll"}


@dataclass(frozen=True)
class Cube:
    """The cube, seen by the player on roll: its `owner` is "centre", "on_roll" or "opponent".

    `jacoby` and `beavers` are options of money play. With beavers, the doubler may answer a beaver
    with a raccoon, unless `raccoons` is false. Nobody may double a cube at its `limit`.
    """

    value: int = 1
    owner: Owner = "centre"
    jacoby: bool = False
    beavers: bool = False
    limit: int | None = None
    raccoons: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", _power_of_two(self.value))
        if self.limit is not None:
            object.__setattr__(self, "limit", _power_of_two(self.limit))
        if not isinstance(self.owner, str) or self.owner not in _SWAPPED:
            choices = tuple(_SWAPPED)
            raise InvalidOptionError("bad_owner", name=excerpt(self.owner), choices=choices)
        for name in ("jacoby", "beavers", "raccoons"):
            object.__setattr__(self, name, bool(getattr(self, name)))

    def swapped(self) -> "Cube":
        """Return the same cube, seen by the other player."""
        return replace(self, owner=_SWAPPED[self.owner])

    def taken(self) -> "Cube":
        """Return the cube after the player on roll has doubled, and the opponent has taken."""
        return replace(self, value=2 * self.value, owner="opponent")


def _power_of_two(value: object) -> int:
    number = whole_number(value)
    if number is None or number < 1 or number.bit_count() != 1 or number.bit_length() > _MOST_BITS:
        raise InvalidOptionError("bad_cube", text=excerpt(value))
    return number
