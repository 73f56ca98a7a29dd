"""What a side must do to make a loss count less."""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from .board import BAR, HOME_POINTS, OFF, make_side, rearmost
from .outcome import FARTHEST, Ending
from .ruleset import Ruleset


class Rung(NamedTuple):
    """The next milder `ending`, with the `points` that it counts.

    `checkers` says how many checkers must still move to reach it, and `pips` how far they must go
    in all. If the ending needs a checker off, those are the checkers that are not yet home.
    """

    ending: Ending
    points: int
    checkers: int
    pips: int


class Ladder:
    """The endings of one ruleset, worked out once because every stage of a turn asks for them."""

    def __init__(self, rules: Ruleset) -> None:
        # Only the last checker decides, unless one is off.
        points = range(BAR + rules.has_bar)
        endings = [rules.ending_of(make_side({point: 1}, 1)) for point in points]
        self._losses = [*map(rules.score, endings)]
        self._aims = [_aim(rules, loss) for loss in self._losses]

    def standing(self, side: bytes) -> tuple[int, Rung | None]:
        """Return what a loss would count now, and the nearest ending that counts less, if any."""
        last = OFF if side[OFF] else rearmost(side)
        if not (aim := self._aims[last]):
            return self._losses[last], None
        ending, points, farthest = aim
        behind = side[:farthest:-1]
        return self._losses[last], Rung(ending, points, sum(behind), sum(accumulate(behind)))


def _aim(rules: Ruleset, loss: int) -> tuple[Ending, int, int] | None:
    if not (milder := [ending for ending in rules.endings if 0 < rules.score(ending) < loss]):
        return None
    return milder[-1], rules.score(milder[-1]), FARTHEST.get(milder[-1], HOME_POINTS)


ladder_of = cache(Ladder)
