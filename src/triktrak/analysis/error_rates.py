"""How well each player played, and how lucky each was."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..rules.game import Colour, SeriesResult
from ..rules.variants import find_ruleset
from .mistakes import Grade, scale
from .review import Decision, GameReview, Subject

PR_SCALE = 500
CUBE = "cube"  # Cube decisions are counted as one more kind of position.
_BANDS = {
    "world_champion": 2.5,
    "world_class": 5,
    "expert": 7.5,
    "advanced": 12.5,
    "intermediate": 17.5,
    "casual": 22.5,
    "beginner": 30,
}
BANDS = (*_BANDS, "novice")
# With so many decisions, PR strays by less than the narrowest band: see `benchmarks/pr_noise.py`.
LEAST_FOR_A_BAND = 50


@dataclass(frozen=True)
class Totals:
    loss: float = 0.0  # the equity given up, scaled to what it would be in backgammon
    decisions: int = 0
    errors: int = 0  # not counting blunders
    blunders: int = 0

    @classmethod
    def of(cls, decision: Decision) -> "Totals":
        grade, loss = decision.grade, decision.cost / scale(find_ruleset(decision.rules))
        return cls(loss, 1, int(grade is Grade.ERROR), int(grade is Grade.BLUNDER))

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.loss / self.decisions if self.decisions else None

    @property
    def mistakes(self) -> int:
        return self.errors + self.blunders

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.loss + other.loss,
            self.decisions + other.decisions,
            self.errors + other.errors,
            self.blunders + other.blunders,
        )


@dataclass(frozen=True)
class KindCost:
    kind: str
    decisions: int
    pr: float  # in positions of this kind
    share: float  # how much this kind adds to the whole PR


@dataclass(frozen=True)
class ErrorRate:
    """One player's totals for each kind of position, and the luck of that player's own rolls."""

    kinds: dict[str, Totals] = field(default_factory=dict)
    luck: float = 0.0

    @classmethod
    def of(cls, reviews: Iterable[GameReview], colour: Colour) -> "ErrorRate":
        kinds, luck = dict[str, Totals](), 0.0
        for decision in (each for review in reviews for each in review.decisions):
            if decision.colour is colour:
                luck += decision.luck or 0
                if decision.counts:
                    kind = decision.kind if decision.subject is Subject.PLAY else CUBE
                    kinds[kind] = kinds.get(kind, Totals()) + Totals.of(decision)
        return cls(kinds, luck)

    @property
    def overall(self) -> Totals:
        return self.checkers + self.cube

    @property
    def checkers(self) -> Totals:
        return sum((totals for kind, totals in self.kinds.items() if kind != CUBE), Totals())

    @property
    def cube(self) -> Totals:
        return self.kinds.get(CUBE, Totals())

    @property
    def costs(self) -> list[KindCost]:
        """What each kind of position costs, the costliest first."""
        decisions = self.overall.decisions
        costs = (
            KindCost(kind, its.decisions, its.pr or 0, PR_SCALE * its.loss / decisions)
            for kind, its in self.kinds.items()
        )
        return sorted(costs, key=lambda each: -each.share)

    def __add__(self, other: "ErrorRate") -> "ErrorRate":
        kinds = {
            kind: self.kinds.get(kind, Totals()) + other.kinds.get(kind, Totals())
            for kind in self.kinds | other.kinds
        }
        return ErrorRate(kinds, self.luck + other.luck)


@dataclass(frozen=True)
class Performance:
    """One player's figures for a match. Results are points, or the chance of winning the match."""

    name: str
    pr: float | None
    band: str | None  # None with too few decisions to tell
    checker_pr: float | None
    cube_pr: float | None
    decisions: int
    errors: int
    blunders: int
    luck: float
    result: float | None
    result_without_luck: float | None

    @classmethod
    def of(
        cls, name: str, rate: ErrorRate, results: tuple[float, float] | None = None
    ) -> "Performance":
        totals = rate.overall
        return cls(
            name,
            totals.pr,
            band(totals),
            rate.checkers.pr,
            rate.cube.pr,
            totals.decisions,
            totals.errors,
            totals.blunders,
            rate.luck,
            *(results or (None, None)),
        )


def band(totals: Totals) -> str | None:
    if totals.pr is None or totals.decisions < LEAST_FOR_A_BAND:
        return None
    return next((name for name, most in _BANDS.items() if totals.pr <= most), BANDS[-1])


def results_of(
    games: Sequence[tuple[float | None, float]],
    is_match: bool,
    colour: Colour,
    series: SeriesResult | None = None,
) -> tuple[float, float] | None:
    """Return a player's result with and without luck, from White's result and luck in each game.

    A forfeited match counts as lost. A forfeit is not luck, so both figures bear its cost.
    """
    finished = [(result, luck) for result, luck in games if result is not None]
    if is_match and series and series.is_forfeit:
        finished = [(float(series.winner is Colour.WHITE), sum(luck for _, luck in games))]
    elif is_match:  # games that follow its end are no part of it
        ends = [at for at, (result, _) in enumerate(finished, 1) if result in (0, 1)]
        finished = finished[: min(ends, default=None)]
    if not finished:
        return None
    result = finished[-1][0] if is_match else sum(result for result, _ in finished)
    plain = result - sum(luck for _, luck in finished)
    return (result, plain) if colour is Colour.WHITE else (is_match - result, is_match - plain)
