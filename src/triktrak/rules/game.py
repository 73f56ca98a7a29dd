"""One game, kept as its start and its actions. The position and the result follow from those."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from .cube import Cube
from .errors import IllegalPlayError, InvalidOptionError, excerpt
from .numbering import Lines
from .outcome import Ending
from .position import Play, Position
from .ruleset import Ruleset
from .stakes import PLAIN, Stakes


class Colour(Enum):
    WHITE = "white"
    BLACK = "black"

    __hash__ = object.__hash__  # Enum's own hash is slow, and colours are keys everywhere.

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE

    def owner_of(self, cube: Cube) -> "Colour | None":
        """Return the colour that owns a cube which is seen by this player."""
        return {"on_roll": self, "opponent": self.other}.get(cube.owner)

    def lines(self, in_lines: bool) -> Lines:
        """Return the `lines` in which this player's plays are read and written."""
        if not in_lines:
            return None
        return "white" if self is Colour.WHITE else "black"


class Call(StrEnum):
    """An action with the cube. A beaver in answer to a beaver is a raccoon."""

    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"


class CubeCall(NamedTuple):
    turn: int  # the call comes before this turn's roll
    colour: Colour
    call: Call


class Cause(StrEnum):
    """What decided a series. Every cause but the score is a forfeit."""

    SCORE = "score"
    TIME = "time"
    LEAVING = "leaving"  # the loser gave it up
    CLAIM = "claim"  # the loser stayed away, and the winner claimed it


class SeriesResult(NamedTuple):
    winner: Colour | None  # None if it ended level
    cause: Cause

    @classmethod
    def by_score(cls, white: int, black: int) -> "SeriesResult":
        leader = Colour.WHITE if white > black else Colour.BLACK
        return cls(None if white == black else leader, Cause.SCORE)

    @property
    def is_forfeit(self) -> bool:
        return self.cause is not Cause.SCORE


class Result(NamedTuple):
    """How one game ended."""

    winner: Colour | None  # None in a draw
    points: int  # the cube included
    ending: Ending | None  # None if the loser resigned, passed or forfeited
    cube: int = 1
    passed: bool = False
    jacoby: bool = False  # the Jacoby rule has made it a single win
    forfeit: Cause | None = None  # the game was lost together with its series

    @property
    def reason(self) -> str:
        """The forfeit's cause, the ending on the board, `passed` or `resigned`."""
        if cause := self.forfeit or self.ending:
            return cause.value
        return "passed" if self.passed else "resigned"


@dataclass(frozen=True)
class Game:
    start: Position
    starter: Colour
    first_stakes: Stakes = PLAIN  # seen by the starter
    plays: tuple[Play, ...] = ()
    calls: tuple[CubeCall, ...] = ()
    concession: Result | None = None
    is_set_up: bool = False  # it starts in the middle, so its first roll is no opening roll
    automatic_from: int | None = None  # the turn from which the engine finished the race

    @property
    def rules(self) -> Ruleset:
        return self.start._ruleset

    @cached_property
    def position(self) -> Position:
        return self.plays[-1]._position.after(self.plays[-1]) if self.plays else self.start

    @property
    def mover(self) -> Colour:
        return self.mover_at(len(self.plays))

    @property
    def is_opening(self) -> bool:
        return not (self.plays or self.is_set_up)

    def mover_at(self, turn: int) -> Colour:
        return self.starter.other if turn % 2 else self.starter

    def calls_at(self, turn: int) -> list[CubeCall]:
        """Return the cube actions that came before a turn's roll."""
        return [said for said in self.calls if said.turn == turn]

    @cached_property
    def stakes(self) -> Stakes:
        """The stakes, seen by the mover. A double changes them only once it is taken."""
        stakes, seen_by = self.first_stakes, self.starter
        for turn, _, call in self.calls:
            if call in (Call.TAKE, Call.BEAVER):
                doubler = self.mover_at(turn)
                stakes, seen_by = (
                    (stakes if doubler is seen_by else stakes.swapped()).taken(),
                    doubler,
                )
        return stakes if seen_by is self.mover else stakes.swapped()

    @property
    def doubled(self) -> Colour | None:
        """The player who must answer a double or a beaver, if any."""
        is_open = self.calls and self.calls[-1].call in (Call.DOUBLE, Call.BEAVER)
        return self.calls[-1].colour.other if is_open else None

    @property
    def all_points(self) -> tuple[int, ...]:
        """The points that a game can count with the cube as it is, wherever the checkers are."""
        return tuple(sorted(set(map(self.stakes.points, self.rules.stakes))))

    @property
    def possible_points(self) -> tuple[int, ...]:
        """The points that the mover can still lose with the cube as it is, and so may offer."""
        if self.result:  # There is no mover whose checkers could limit them.
            return self.all_points
        wins = map(self.rules.score, self.rules.endings_left(self.position._board))
        return tuple(sorted(set(map(self.stakes.points, wins))))

    @cached_property
    def result(self) -> Result | None:
        if not (outcome := self.position.outcome):
            return self.concession
        points, cube = self.stakes.points(outcome.points), self.stakes.value
        jacoby = points < cube * outcome.points
        winner = self.mover if outcome.on_roll_won else self.mover.other
        return Result(winner if points else None, points, outcome.ending, cube, jacoby=jacoby)

    def objection(self, call: Call) -> str | None:
        """Return the code of the rule that forbids a call now, or None if it is allowed."""
        if self.result:
            return "game_over"
        if (call is Call.DOUBLE) == bool(self.doubled):
            return "double_pending" if self.doubled else "no_double"
        if call is Call.DOUBLE:
            return self.stakes.objection or ("opening_roll" if self.is_opening else None)
        if call is Call.BEAVER:
            cube, said = self.stakes.cube, [each.call for each in self.calls[-2:]]
            if not (cube and cube.beavers) or said == [Call.BEAVER] * 2:
                return "no_beaver"
            if said[-1] is Call.BEAVER and not cube.raccoons:
                return "no_raccoon"
            return "cube_at_limit" if self.stakes.taken().is_at_limit else None
        return None

    def called(self, call: Call) -> Self:
        """Return the game after a double or an answer to one. Raise if the rules forbid it."""
        if code := self.objection(call):
            raise IllegalPlayError(code)
        return self.with_call(call)

    def with_call(self, call: Call) -> Self:
        """Return the game after a call, even a forbidden one, since files hold what happened."""
        caller, value = self.doubled or self.mover, self.stakes.value
        return replace(
            self,
            calls=(*self.calls, CubeCall(len(self.plays), caller, call)),
            concession=Result(caller.other, value, None, value, True)
            if call is Call.PASS
            else None,
        )

    def after(self, play: Play) -> Self:
        self._check_going_on()
        return replace(self, plays=(*self.plays, play))

    def resigned(self, points: int) -> Self:
        """Return the game after the mover has resigned so many points, and been accepted.

        They may be more than the mover could still lose, since logs hold what happened.
        """
        self._check_going_on()
        if points not in self.all_points:
            raise self.bad_offer(points)
        return replace(self, concession=Result(self.mover.other, points, None, self.stakes.value))

    def check_offer(self, points: int) -> None:
        """Raise unless the mover may offer to resign so many points."""
        if points not in self.possible_points:
            raise self.bad_offer(points)

    def bad_offer(self, offer: object) -> InvalidOptionError:
        """Return the error for an offer that is none of the `possible_points`."""
        least, *more = choices = self.possible_points
        if more:
            return InvalidOptionError("bad_stake", text=excerpt(offer), choices=choices)
        return InvalidOptionError("only_stake", text=excerpt(offer), count=least)

    def before(self, turn: int) -> Self:
        """Return the game as it was when this turn's dice were to be played."""
        calls = tuple(call for call in self.calls if call.turn <= turn)
        return replace(self, plays=self.plays[:turn], calls=calls, concession=None)

    def _check_going_on(self) -> None:
        if self.result or self.doubled:
            raise IllegalPlayError("game_over" if self.result else "double_pending")
