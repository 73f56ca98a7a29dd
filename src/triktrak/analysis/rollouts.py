"""A rollout that is kept: what it asks, and the sums of its games so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from operator import add, mul
from typing import NamedTuple, Self

from ..engine.evaluation import Evaluation
from ..engine.evaluator import Evaluator
from ..engine.parts import BLOCK, Part, Played
from ..engine.trials import Trials
from ..rules.game import Colour
from ..rules.position import Play
from ..rules.ruleset import Ruleset
from ..rules.situation import Situation

MOST_PLAYS, MOST_GAMES, MOST_PLIES, MOST_SEED = 8, BLOCK**3, 2, 10**9
# By the depth of play. Each divides a block, and takes one choice a few tenths of a second at most.
_GAMES_IN_A_SLICE = (18, 2, 1)

Weights = Mapping[int, float]  # a figure, as multiples of the equities of some lines


def xgids_of(situation: Situation) -> tuple[str, str]:
    """Return the IDs by which decisions know a situation, with White on roll and with Black.

    A double and its answer have the same IDs, so one rollout judges both.
    """
    white, black = (replace(situation, mover=colour, doubled=None).xgid for colour in Colour)
    return white, black


@dataclass(frozen=True)
class Plan:
    """All that the games of a rollout depend on. Each choice that is played out is a *line*."""

    rules: str
    has_cube: bool
    xgid: str
    plays: tuple[str, ...]  # sorted; with none, the lines are no double and any double, take
    plies: int
    turns: int | None
    seed: int

    @property
    def situation(self) -> Situation:
        return Situation.read(self.xgid, self.rules, self.has_cube)

    def plays_in(self, situation: Situation) -> list[Play]:
        roll = situation.roll
        return [situation.position.parse_play(name, roll) for name in self.plays] if roll else []

    def slice_from(self, first: int) -> list[Part]:
        """Return the next games of each line. Where slices end does not depend on the total."""
        situation, size = self.situation, _GAMES_IN_A_SLICE[self.plies]
        how = range(first, first + size - first % size), self.plies, self.turns, self.seed
        if situation.roll:
            return [Part(play, False, *how) for play in self.plays_in(situation)]
        courses = (False, True) if situation.stakes.may_double else (False,)
        return [Part(None, is_taken, *how) for is_taken in courses]

    def check(self, *all_sums: "Sums") -> None:
        """Raise unless a plan that was stored can be played, and some sums can be its own."""
        Trials(plies=self.plies, turns=self.turns)
        lines, outcomes = len(self.slice_from(0)), 2 * len(self.situation.rules.scores)
        if not (0 < lines <= MOST_PLAYS and 0 <= self.seed <= MOST_SEED):
            raise ValueError("it cannot be played")
        for sums in all_sums:
            shape = [(len(it.products), len(it.chances), max(it.chances) > 0) for it in sums.lines]
            if sums.games < 0 or shape != [(lines, outcomes, True)] * lines * bool(sums.games):
                raise ValueError("the sums do not fit")


def play_part(engine: Evaluator, situation: Situation, part: Part) -> tuple[str, Played]:
    """Return the engine's name, and what the games gave."""
    played = engine.play_part(situation.position, part, situation.stakes)
    return engine.name_for(situation.rules), played


class LineSums(NamedTuple):
    equity: float
    products: tuple[float, ...]  # of its equity and each line's, game by game
    chances: tuple[float, ...]
    match_win: float | None

    def plus(self, other: "LineSums") -> "LineSums":
        return LineSums(
            self.equity + other.equity,
            tuple(map(add, self.products, other.products)),
            tuple(map(add, self.chances, other.chances)),
            None if self.match_win is None else self.match_win + (other.match_win or 0),
        )


@dataclass(frozen=True)
class Sums:
    """Enough of the games to give the mean and standard error of any line or difference."""

    games: int = 0
    lines: tuple[LineSums, ...] = ()
    engine: str = ""

    @classmethod
    def of(cls, engine: str, parts: Sequence[Played]) -> Self:
        lines = (
            LineSums(
                fsum(part.equities),
                tuple(fsum(map(mul, part.equities, other.equities)) for other in parts),
                tuple(part.chances),
                part.match_win,
            )
            for part in parts
        )
        return cls(len(parts[0].equities), tuple(lines), engine)

    def then(self, more: "Sums") -> "Sums":
        """Add the next games. Two engines' games cannot be pooled, so a new engine starts over."""
        if not self.games:
            return more
        if more.engine != self.engine:
            return Sums()
        lines = tuple(map(LineSums.plus, self.lines, more.lines))
        return Sums(self.games + more.games, lines, self.engine)

    def evaluation(self, line: int, rules: Ruleset) -> Evaluation:
        equity, _, chances, match_win = self.lines[line]
        # With its luck subtracted, a rare outcome's chance can be below 0.
        chances = tuple(max(chance, 0) for chance in chances)
        return Evaluation(
            equity / self.games,
            tuple(chance / sum(chances) for chance in chances),
            rules.scores,
            (),
            None if match_win is None else min(max(match_win / self.games, 0), 1),
        )

    def stderr(self, weights: Weights, less: Weights | None = None) -> float:
        """Return the error of a figure, or of its lead over another on the same dice."""
        net = [weights.get(at, 0) - (less or {}).get(at, 0) for at in range(len(self.lines))]
        rows = list(zip(net, self.lines, strict=True))
        total = fsum(weight * line.equity for weight, line in rows)
        squares = fsum(weight * fsum(map(mul, net, line.products)) for weight, line in rows)
        spread = max(squares - total**2 / self.games, 0) / (self.games - 1)
        return float((spread / self.games) ** 0.5)
