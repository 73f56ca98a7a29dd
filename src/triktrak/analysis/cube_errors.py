"""The ways to go wrong with the cube."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ..rules.game import Call
from .courses import ROLL
from .error_rates import PR_SCALE, Totals
from .review import Decision, Subject


class CubeError(StrEnum):
    MISSED_DOUBLE = "missed_double"
    WRONG_DOUBLE = "wrong_double"
    WRONG_TAKE = "wrong_take"
    WRONG_PASS = "wrong_pass"
    BEAVER = "beaver"  # a take in place of a beaver, or the reverse


@dataclass(frozen=True)
class CubeCost:
    way: CubeError
    mistakes: int  # errors and blunders
    share: float  # how much this way adds to the whole PR, with the slips too small to be errors


def cube_error(decision: Decision) -> CubeError | None:
    """Tell how a cube decision gave up equity. Return None if it adds nothing to PR."""
    if decision.subject is Subject.PLAY or not (decision.counts and decision.cost):
        return None
    best, made = (decision.choices[at].name for at in (0, decision.made or 0))
    if decision.subject is Subject.DOUBLE:
        return CubeError.MISSED_DOUBLE if made == ROLL else CubeError.WRONG_DOUBLE
    if made == Call.PASS.value:
        return CubeError.WRONG_PASS
    return CubeError.WRONG_TAKE if best == Call.PASS.value else CubeError.BEAVER


class CubeErrors(dict[CubeError, Totals]):
    """One player's totals for each way. Beavers are listed only once they have cost something."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        super().__init__({way: Totals() for way in CubeError if way is not CubeError.BEAVER})
        self.add(decisions)

    def add(self, decisions: Iterable[Decision]) -> None:
        for decision in decisions:
            if way := cube_error(decision):
                self[way] = self.get(way, Totals()) + Totals.of(decision)

    def costs(self, decisions: int) -> list[CubeCost]:
        """Return each way's cost, for a player who made so many decisions of all kinds."""
        return [
            CubeCost(way, its.mistakes, PR_SCALE * its.loss / max(decisions, 1))
            for way, its in self.items()
        ]
