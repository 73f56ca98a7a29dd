"""The rules of the family. A variant is a value of `Ruleset`, or of a subclass of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from .board import BAR, HOME_POINTS, OFF, Board, Step, moved, occupied, rearmost
from .outcome import Ending, Outcome, ending_of
from .roll import Roll


@dataclass(frozen=True)
class Ruleset:
    """The rules of one game. Ask it questions; do not compare its name."""

    name: str
    start: tuple[tuple[int, int], ...]  # point and count, the same for both sides
    scores: tuple[int, ...]  # what a win counts, for each Ending in order
    fresh_first_roll: bool  # else the starter plays the two opening dice
    numbered_in_lines: bool  # Arabic and Roman; else 24 to 1
    has_cube: bool  # unless the players agree otherwise

    @property
    def checkers(self) -> int:
        return sum(count for _, count in self.start)

    @property
    def stakes(self) -> tuple[int, ...]:
        """What a win can count, and so what a player can resign."""
        return tuple(sorted(set(self.scores)))

    def score(self, ending: Ending) -> int:
        return dict(zip(Ending, self.scores, strict=True))[ending]

    def may_open_with(self, roll: Roll) -> bool:
        """Opening dice that tie are thrown again, so only a fresh first roll can be a double."""
        return self.fresh_first_roll or not roll.is_double

    def facing(self, point: int) -> int:
        """The opponent's number for one of my points."""
        return BAR - point

    def in_contact(self, board: Board) -> bool:
        """Whether the two sides have yet to pass each other."""
        return rearmost(board.mine) > self.facing(rearmost(board.theirs))

    def objection(self, board: Board, source: int, die: int) -> str | None:
        """The code of the rule that forbids moving a checker from `source` by `die`, if any."""
        if board.mine[BAR] and source != BAR:
            return "enter_first"
        if not board.mine[source]:
            return "nothing_on_bar" if source == BAR else "no_checker"
        target = source - die
        if target > OFF:
            return "blocked" if board.theirs[self.facing(target)] >= 2 else None
        if rearmost(board.mine) > HOME_POINTS:
            return "not_all_home"
        if target < OFF and rearmost(board.mine) > source:
            return "higher_checker"
        return None

    def take_step(self, board: Board, source: int, die: int) -> tuple[Step, Board]:
        """Make a step to which there is no objection."""
        target = max(source - die, OFF)
        hit = target != OFF and board.theirs[self.facing(target)] == 1
        theirs = moved(board.theirs, self.facing(target), BAR) if hit else board.theirs
        return Step(source, target, die, hit), Board(moved(board.mine, source, target), theirs)

    def steps(self, board: Board, die: int) -> Iterator[tuple[Step, Board]]:
        """Each way to play one die, rearmost checker first."""
        for source in occupied(board.mine):
            if self.objection(board, source, die) is None:
                yield self.take_step(board, source, die)

    def outcome(self, board: Board) -> Outcome | None:
        if rearmost(board.theirs) == OFF:
            ending, on_roll_won = ending_of(board.mine), False
        elif rearmost(board.mine) == OFF:
            ending, on_roll_won = ending_of(board.theirs), True
        else:
            return None
        return Outcome(self.score(ending), ending, on_roll_won)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"
