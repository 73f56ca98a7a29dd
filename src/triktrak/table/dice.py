"""Dice that follow from a seed, so that neither undo nor resuming changes a roll."""

import hmac
import secrets
from dataclasses import dataclass
from itertools import count

from ..rules.roll import Roll


@dataclass(frozen=True)
class Dice:
    seed: str

    @classmethod
    def from_seed(cls, seed: int | None) -> "Dice":
        """With no seed, 256 bits from the system's random source."""
        return cls(secrets.token_hex(32) if seed is None else str(seed))

    def number(self, *purpose: object) -> int:
        """A 256-bit number that is independent of those for other purposes."""
        message = ":".join(map(str, purpose)).encode()
        return int.from_bytes(hmac.digest(self.seed.encode(), message, "sha256"))

    def opening(self, game: int) -> list[tuple[int, int]]:
        """White's and Black's opening dice, thrown until they differ."""
        throws = []
        for attempt in count():
            throws.append(self._throw("opening", game, attempt))
            if len(set(throws[-1])) == 2:
                break
        return throws

    def roll(self, game: int, turn: int) -> Roll:
        return Roll(*self._throw("turn", game, turn))

    def _throw(self, *purpose: object) -> tuple[int, int]:
        first, second = divmod(self.number(*purpose) % 36, 6)
        return first + 1, second + 1
