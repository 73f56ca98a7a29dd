"""The record of one game: its start and what was done. Everything else follows from those."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Self

from .errors import IllegalPlayError, InvalidOptionError, excerpt
from .numbering import Lines
from .outcome import Ending
from .position import Play, Position


class Colour(Enum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE

    def lines(self, in_lines: bool) -> Lines:
        """The `lines` in which this player's plays are read and written."""
        if not in_lines:
            return None
        return "white" if self is Colour.WHITE else "black"


class Result(NamedTuple):
    winner: Colour
    points: int
    ending: Ending | None  # None if the loser resigned


@dataclass(frozen=True)
class Game:
    start: Position
    starter: Colour
    plays: tuple[Play, ...] = ()
    resignation: Result | None = None

    @property
    def position(self) -> Position:
        return self.plays[-1]._position.after(self.plays[-1]) if self.plays else self.start

    @property
    def mover(self) -> Colour:
        return self.mover_at(len(self.plays))

    def mover_at(self, turn: int) -> Colour:
        return self.starter.other if turn % 2 else self.starter

    @property
    def result(self) -> Result | None:
        if outcome := self.position.outcome:
            return Result(self.mover.other, outcome.points, outcome.ending)
        return self.resignation

    def after(self, play: Play) -> Self:
        if self.result:
            raise IllegalPlayError("game_over")
        return replace(self, plays=(*self.plays, play))

    def resigned(self, points: int) -> Self:
        """The game after the mover has offered so many points, and the opponent has accepted."""
        if self.result:
            raise IllegalPlayError("game_over")
        if points not in (stakes := self.start._ruleset.stakes):
            raise InvalidOptionError("bad_stake", text=excerpt(points), choices=stakes)
        return replace(self, resignation=Result(self.mover.other, points, None))

    def before(self, turn: int) -> Self:
        """The game as it was when this turn was to be played."""
        return replace(self, plays=self.plays[:turn], resignation=None)
