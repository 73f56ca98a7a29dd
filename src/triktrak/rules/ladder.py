"""What a side must do to make a loss count less."""

from functools import cache

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from .board import BAR, HOME_POINTS, OFF, make_side, pips_behind, rearmost
from .outcome import FARTHEST
from .ruleset import Ruleset


class Rung(TypedDict):
    """The next milder `ending`, with the `points` that it counts.

    `checkers` says how many checkers must still move to reach it, and `pips` how far they must go
    in all. If the ending needs a checker off, those are the checkers that are not yet home.
    """

    ending: str
    points: int
    checkers: int
    pips: int


class Standing(TypedDict):
    """A side's `pips`, what its `loss` would count now, and the nearest `rung` that counts less."""

    pips: int
    loss: int
    rung: Rung | None


class Ladder:
    """The endings of one ruleset, worked out once because every stage of a turn asks for them."""

    def __init__(self, rules: Ruleset) -> None:
        # Only the last checker decides, unless one is off.
        points = range(BAR + rules.has_bar)
        endings = [rules.ending_of(make_side({point: 1}, 1)) for point in points]
        self._losses = [*map(rules.score, endings)]
        self._aims = [_aim(rules, loss) for loss in self._losses]

    def standing(self, side: bytes) -> Standing:
        last = OFF if side[OFF] else rearmost(side)
        rung: Rung | None = None
        if aim := self._aims[last]:
            pips, checkers = pips_behind(side, aim[2])
            rung = {"ending": aim[0], "points": aim[1], "checkers": checkers, "pips": pips}
        return {"pips": pips_behind(side, OFF)[0], "loss": self._losses[last], "rung": rung}


def _aim(rules: Ruleset, loss: int) -> tuple[str, int, int] | None:
    if not (milder := [ending for ending in rules.endings if 0 < rules.score(ending) < loss]):
        return None
    return milder[-1].value, rules.score(milder[-1]), FARTHEST.get(milder[-1], HOME_POINTS)


ladder_of = cache(Ladder)
