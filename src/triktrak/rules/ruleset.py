"""The rules that the games share. A variant is a value of `Ruleset`, or of a subclass."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ..language import say
from .board import BAR, HOME_POINTS, OFF, Board, Step, moved, occupied, rearmost
from .errors import InvalidPositionError
from .outcome import FARTHEST, Ending, Outcome
from .roll import Roll


class TurnStart(NamedTuple):
    """The board before the first step of a play, and the dice."""

    start: Board
    roll: Roll


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    """The rules of one game. Code should ask its methods, and not compare its name.

    In this base class the sides move in opposite directions, and a lone checker is hit.
    """

    name: str  # the game's name, and then each house rule after a plus sign
    start: tuple[tuple[int, int], ...]  # point and count, the same for both sides
    scores: tuple[int, ...]  # what a win counts, for each of the `endings`
    fresh_first_roll: bool  # if false, the starter plays the two opening dice
    has_cube: bool = False  # the default, which the players may change
    numbered_in_lines: bool = False  # points are named as Arabic and Roman lines, not 24 to 1
    winner_starts: bool = False  # the winner of a game starts the next
    has_last_roll: bool = False  # for the second player, if the starter finishes first
    bans_hit_and_run: bool = False  # a play may not hit in the home and leave that point empty
    rotation: tuple["Ruleset", ...] = ()  # the games that a series plays in turn

    has_bar: ClassVar[bool] = True
    is_parallel: ClassVar[bool] = False  # both sides go the same way round
    has_pins: ClassVar[bool] = False
    offers_last_roll: ClassVar[bool] = False
    closing_count: ClassVar[int] = 2  # how many checkers close a point
    endings: ClassVar[tuple[Ending, ...]] = (
        Ending.BORNE_OFF,
        Ending.ALL_HOME,
        Ending.IN_OUTFIELD,
        Ending.IN_WINNERS_HOME,
        Ending.ON_BAR,
    )
    scorings: ClassVar[Mapping[str, tuple[int, ...]]] = {
        "1-2-4-8": (1, 2, 4, 4, 8),
        "1-2-3": (1, 2, 2, 3, 3),
        "1-2": (1, 2, 2, 2, 2),
        "always-1": (1, 1, 1, 1, 1),
    }

    @property
    def game(self) -> str:
        """The name without the house rules."""
        return self.name.partition("+")[0]

    @property
    def checkers(self) -> int:
        return sum(count for _, count in self.start)

    @property
    def stakes(self) -> tuple[int, ...]:
        """The points that a win can count."""
        return tuple(sorted(set(self.scores) - {0}))

    @property
    def moves_as_in_backgammon(self) -> bool:
        return self.has_bar and not self.bans_hit_and_run

    @property
    def title(self) -> str:
        """The name for players, in the current language."""
        game, *house = self.name.split("+")
        words = ", ".join(say(f"house.{word}") for word in house)
        return f"{say(f'rules.{game}')} ({words})" if house else say(f"rules.{game}")

    def in_lines(self, wish: bool | None = None) -> bool:
        """Tell whether points are named as lines, which have no meaning on parallel tracks."""
        return self.numbered_in_lines if wish is None else wish and not self.is_parallel

    def score(self, ending: Ending) -> int:
        return self.scores[self.endings.index(ending)]

    def of_game(self, number: int) -> "Ruleset":
        """Return the rules of a series' game, counted from 1."""
        return self.rotation[(number - 1) % len(self.rotation)] if self.rotation else self

    def may_open_with(self, roll: Roll) -> bool:
        """Tell whether a roll can be the first. Opening dice that tie are thrown again."""
        return self.fresh_first_roll or not roll.is_double

    def facing(self, point: int) -> int:
        """Return the opponent's number for one of the mover's points."""
        return BAR - point

    def in_contact(self, board: Board) -> bool:
        """Tell whether the two sides can still get in each other's way."""
        return rearmost(board.mine) > self.facing(rearmost(board.theirs))

    def checked(self, board: Board) -> Board:
        """Return a board that was set up. Raise if it is impossible under these rules."""
        for point in occupied(board.mine):
            if point != BAR and board.theirs[self.facing(point)]:
                raise InvalidPositionError("shared_point", point=point)
        if all(side[BAR] and min(side[1 : HOME_POINTS + 1]) >= 2 for side in board.sides):
            raise InvalidPositionError("both_shut_out")
        return board

    def objection(self, turn: TurnStart, board: Board, source: int, die: int) -> str | None:
        """Return the code of the rule that forbids moving from `source` by `die`, if any does."""
        if board.mine[BAR] and source != BAR:
            return "enter_first"
        if not board.mine[source]:
            return "nothing_on_bar" if source == BAR else "no_checker"
        target = source - die
        if target > OFF:
            return self.landing_objection(board, target)
        if rearmost(board.mine) > HOME_POINTS:
            return "not_all_home"
        if target < OFF and rearmost(board.mine) > source:
            return "higher_checker"
        return None

    def landing_objection(self, board: Board, target: int) -> str | None:
        return "blocked" if board.theirs[self.facing(target)] >= self.closing_count else None

    def end_objection(self, board: Board) -> str | None:
        """Return the code of the rule that forbids a play to end on this board, if any does.

        Such a rule holds even if dice are left unplayed because of it.
        """
        return None

    def last_resort(self, start: Board, board: Board) -> str | None:
        """Return the code of the rule that allows this end only if no other play avoids it."""
        if self.bans_hit_and_run and board.theirs != start.theirs:
            for point in range(OFF + 1, HOME_POINTS + 1):
                facing = self.facing(point)
                if board.theirs[facing] < start.theirs[facing] and not board.mine[point]:
                    return "hit_and_run"
        return None

    def board_after(self, board: Board, source: int, target: int) -> Board:
        """Move a checker by a step to which there is no objection."""
        mine, theirs, my_pinned, their_pinned, last_roll = board
        if target != OFF and theirs[facing := self.facing(target)] == 1:
            theirs = moved(theirs, facing, BAR)
        return Board(moved(mine, source, target), theirs, my_pinned, their_pinned, last_roll)

    def take_step(self, board: Board, source: int, die: int) -> tuple[Step, Board]:
        after = self.board_after(board, source, target := max(source - die, OFF))
        return Step(source, target, die, after.theirs != board.theirs), after

    def steps(self, turn: TurnStart, board: Board, die: int) -> Iterator[tuple[Step, Board]]:
        """Yield each way to play one die, starting with the rearmost checker."""
        for source in occupied(board.mine):
            if self.objection(turn, board, source, die) is None:
                yield self.take_step(board, source, die)

    def can_step(self, board: Board, die: int) -> bool:
        """Tell whether a turn could begin with this die."""
        return any(self.steps(TurnStart(board, Roll(die, die)), board, die))

    def ending_of(self, loser: bytes) -> Ending:
        """Return the ending for a side if the other side bore off its last checker now."""
        if loser[OFF]:
            return Ending.BORNE_OFF
        last = rearmost(loser)
        return next(ending for ending in self.endings[1:] if last <= FARTHEST[ending])

    def endings_left(self, board: Board) -> tuple[Ending, ...]:
        """Return the endings by which the player on roll can still lose, the mildest first."""
        can_be_sent_back = self.has_bar and not board.mine[OFF] and self.in_contact(board)
        worst = Ending.ON_BAR if can_be_sent_back else self.ending_of(board.mine)
        return self.endings[: self.endings.index(worst) + 1]

    def outcome(self, board: Board) -> Outcome | None:
        if rearmost(board.theirs) == OFF:
            return self._ended(self.ending_of(board.mine), on_roll_won=False)
        if rearmost(board.mine) == OFF:
            return self._ended(self.ending_of(board.theirs), on_roll_won=True)
        return None

    def _ended(self, ending: Ending, on_roll_won: bool = False) -> Outcome:
        return Outcome(self.score(ending), ending, on_roll_won)

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, Ruleset) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"
