"""The score of a match, or of any series to a total."""

from dataclasses import dataclass

from .arguments import whole_number
from .errors import InvalidOptionError, excerpt

LONGEST_MATCH = 200


@dataclass(frozen=True)
class Match:
    """A match to `length` points. The `score` gives the player on roll first.

    `crawford` is true in the Crawford game alone: the first in which a player needs one point.
    """

    length: int
    score: tuple[int, int] = (0, 0)
    crawford: bool = False

    def __post_init__(self) -> None:
        length = whole_number(self.length)
        if length is None or not 1 <= length <= LONGEST_MATCH:
            raise InvalidOptionError("bad_length", text=excerpt(self.length), limit=LONGEST_MATCH)
        is_pair = isinstance(self.score, tuple | list) and len(self.score) == 2
        score = tuple(map(whole_number, self.score)) if is_pair else (None,)
        if not all(points is not None and 0 <= points < length for points in score):
            raise InvalidOptionError("bad_score", text=excerpt(self.score), length=length)
        object.__setattr__(self, "length", length)
        object.__setattr__(self, "score", score)
        object.__setattr__(self, "crawford", bool(self.crawford))
        if self.crawford and 1 not in self.needs:
            raise InvalidOptionError("bad_crawford")

    @property
    def needs(self) -> tuple[int, int]:
        """The points that each player still needs."""
        return self.length - self.score[0], self.length - self.score[1]

    def swapped(self) -> "Match":
        """Return the same match, seen by the other player."""
        return Match(self.length, self.score[::-1], self.crawford)

    def after(self, points: int) -> "Match | None":
        """Return the match after the player on roll wins so many points, or None if it is over.

        Negative points are a loss.
        """
        score = self.score[0] + max(points, 0), self.score[1] - min(points, 0)
        if max(score) >= self.length:
            return None
        return Match(self.length, score, 1 not in self.needs and max(score) == self.length - 1)
