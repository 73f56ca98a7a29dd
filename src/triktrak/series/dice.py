"""Dice that follow from a seed, so that neither undo nor resuming changes a roll."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field

from ..rules.game import Colour, Game
from ..rules.roll import Roll


@dataclass(frozen=True)
class Dice:
    seed: str
    salts: tuple[str, ...] = ()  # from the players, once they have seen the seal
    _openings: dict[int, list[tuple[int, int]]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @classmethod
    def from_seed(cls, seed: int | None) -> "Dice":
        """With no seed, 256 bits from the system's random source."""
        return cls(secrets.token_hex(32) if seed is None else str(seed))

    @property
    def seal(self) -> str:
        return hashlib.sha256(_as_bytes(self.seed)).hexdigest()

    @property
    def key(self) -> str:
        return ":".join((self.seed, *self.salts))

    def number(self, *purpose: object) -> int:
        """A 256-bit number that is independent of those for other purposes."""
        message = ":".join(map(str, purpose)).encode()
        # `hmac.digest` would give up the GIL, which a busy server is slow to get back.
        return int.from_bytes(hmac.new(_as_bytes(self.key), message, "sha256").digest())

    def opening(self, game: int) -> list[tuple[int, int]]:
        """White's and Black's opening dice, thrown until they differ."""
        if game not in self._openings:  # every view of a table asks for them
            throws = [self._throw("opening", game, 0)]
            while throws[-1][0] == throws[-1][1]:
                throws.append(self._throw("opening", game, len(throws)))
            self._openings[game] = throws
        return self._openings[game]

    def roll(self, game: int, turn: int) -> Roll:
        return Roll(*self._throw("turn", game, turn))

    def starter(self, number: int, earlier: Game | None) -> Colour:
        """Who starts a game, after an earlier one of its series."""
        white, black = self.opening(number)[-1]
        return starter_by_right(earlier) or (Colour.WHITE if white > black else Colour.BLACK)

    def roll_in(self, game: Game, number: int, turn: int, earlier: Game | None) -> Roll:
        if turn or game.is_set_up or game.rules.fresh_first_roll or starter_by_right(earlier):
            return self.roll(number, turn + game.is_set_up)
        return Roll(*self.opening(number)[-1])

    def _throw(self, *purpose: object) -> tuple[int, int]:
        first, second = divmod(self.number(*purpose) % 36, 6)
        return first + 1, second + 1


def starter_by_right(earlier: Game | None) -> Colour | None:
    """Who starts the next game with no throw for it."""
    result = earlier.result if earlier and earlier.rules.winner_starts else None
    return result.winner if result else None


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")  # a record's seed may be any text
