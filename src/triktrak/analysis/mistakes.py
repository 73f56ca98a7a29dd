"""What a play costs, and what to call that."""

from collections.abc import Sequence
from enum import StrEnum

from ..engine.evaluation import RankedPlay
from ..rules.position import Play
from ..rules.ruleset import Ruleset
from ..rules.variants import TRIKTRAK

# What a mistake costs under a score, if it costs 1 in backgammon: `benchmarks/ladder_scale.py`.
_SCALES = {TRIKTRAK.scores: 1.5}


class Grade(StrEnum):
    BEST = "best"
    CLOSE = "close"
    ERROR = "error"
    BLUNDER = "blunder"


_LEAST_COSTS = {Grade.BLUNDER: 0.08, Grade.ERROR: 0.02, Grade.CLOSE: 0.0005}


def grade(cost: float, rules: Ruleset) -> Grade:
    """The name for giving up so many points."""
    scaled = cost / _SCALES.get(rules.scores, 1.0)
    return next((name for name, least in _LEAST_COSTS.items() if scaled >= least), Grade.BEST)


def blunder(ranked: Sequence[RankedPlay], play: Play) -> RankedPlay | None:
    """A play's entry in the ranking of its roll, if it is a blunder."""
    entry = next(entry for entry in ranked if entry.play == play)
    is_blunder = grade(ranked[0].equity - entry.equity, play._position._ruleset) is Grade.BLUNDER
    return entry if is_blunder else None
