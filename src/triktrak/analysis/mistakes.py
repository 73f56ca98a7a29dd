"""What a mistake costs, and its grade."""

from collections.abc import Sequence
from enum import StrEnum

from ..engine.evaluation import RankedPlay
from ..rules.internal import position_before, ruleset_of
from ..rules.position import Play
from ..rules.ruleset import Ruleset
from ..rules.variants import TRIKTRAK

# A mistake that costs 1 in backgammon costs this much under another way of scoring.
# `benchmarks/ladder_scale.py` measures it.
_SCALES = {TRIKTRAK.scores: 1.5}
_DOUBT = 0.01  # A search may misorder choices so close: see `benchmarks/close_calls.py`.
OBVIOUS_NO_DOUBLE = 0.2  # If rolling leads by more than this, scaled, it is no decision.


class Grade(StrEnum):
    BEST = "best"
    CLOSE = "close"
    ERROR = "error"
    BLUNDER = "blunder"


_LEAST_COSTS = {Grade.BLUNDER: 0.08, Grade.ERROR: 0.02, Grade.CLOSE: 0.0005}


def scale(rules: Ruleset) -> float:
    return _SCALES.get(rules.scores, 1.0)


def is_too_close(gap: float, plies: int, rules: Ruleset) -> bool:
    """Tell whether a gap is too small for a search of this depth to order two choices."""
    return gap / scale(rules) < (_DOUBT if plies >= 2 else 2 * _DOUBT)


def grade(cost: float, rules: Ruleset) -> Grade:
    """Return the grade of a choice that gives up so much equity."""
    scaled = cost / scale(rules)
    return next((name for name, least in _LEAST_COSTS.items() if scaled >= least), Grade.BEST)


def blunder(ranked: Sequence[RankedPlay], play: Play) -> RankedPlay | None:
    """Return a play's entry in the ranking of its roll if it is a blunder, and otherwise None."""
    entry = next(entry for entry in ranked if entry.play == play)
    is_blunder = (
        grade(ranked[0].equity - entry.equity, ruleset_of(position_before(play))) is Grade.BLUNDER
    )
    return entry if is_blunder else None
