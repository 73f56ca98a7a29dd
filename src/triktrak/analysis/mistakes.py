"""What a play costs, and what to call that."""

from collections.abc import Sequence
from enum import StrEnum

from ..engine.evaluation import RankedPlay
from ..rules.internal import position_before, ruleset_of
from ..rules.position import Play
from ..rules.ruleset import Ruleset
from ..rules.variants import TRIKTRAK

# What a mistake costs under a score, if it costs 1 in backgammon: `benchmarks/ladder_scale.py`.
_SCALES = {TRIKTRAK.scores: 1.5}
_DOUBT = 0.01  # `benchmarks/close_calls.py`
OBVIOUS_NO_DOUBLE = 0.2  # where rolling leads by more, times the scale, there is no decision


class Grade(StrEnum):
    BEST = "best"
    CLOSE = "close"
    ERROR = "error"
    BLUNDER = "blunder"


_LEAST_COSTS = {Grade.BLUNDER: 0.08, Grade.ERROR: 0.02, Grade.CLOSE: 0.0005}


def scale(rules: Ruleset) -> float:
    return _SCALES.get(rules.scores, 1.0)


def is_too_close(gap: float, plies: int, rules: Ruleset) -> bool:
    """Whether a search so deep cannot be trusted to put two choices in the right order."""
    return gap / scale(rules) < (_DOUBT if plies >= 2 else 2 * _DOUBT)


def grade(cost: float, rules: Ruleset) -> Grade:
    """The name for giving up so many points."""
    scaled = cost / scale(rules)
    return next((name for name, least in _LEAST_COSTS.items() if scaled >= least), Grade.BEST)


def blunder(ranked: Sequence[RankedPlay], play: Play) -> RankedPlay | None:
    """A play's entry in the ranking of its roll, if it is a blunder."""
    entry = next(entry for entry in ranked if entry.play == play)
    is_blunder = (
        grade(ranked[0].equity - entry.equity, ruleset_of(position_before(play))) is Grade.BLUNDER
    )
    return entry if is_blunder else None
