"""The parts that the explanations of all the games share."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..engine.evaluator import Evaluator
from ..rules.board import BAR
from ..rules.internal import position_after
from ..rules.position import Play
from ..rules.roll import Roll
from .board_features import BoardFeatures
from .review import Fact

Shots = dict[Roll, set[int]]


class Reason(NamedTuple):
    weight: float  # about 1 for a reason that tends to decide
    topic: str  # only one reason on each topic is given
    fact: Fact


def reason(weight: float, topic: str, code: str, **values: Any) -> Reason:
    return Reason(weight, topic, Fact(code, values))


class PlayPair(NamedTuple):
    """The best play and a worse one, and the board before and after each."""

    engine: Evaluator
    best: Play
    made: Play
    before: BoardFeatures
    good: BoardFeatures
    bad: BoardFeatures

    @property
    def keep_contact(self) -> bool:
        return self.good.in_contact and self.bad.in_contact

    def shots(self) -> list[Shots]:
        return [self.engine.shots(position_after(play)) for play in (self.best, self.made)]


def ways_to_hit(shots: Shots, points: range = range(BAR)) -> int:
    return sum(roll.ways for roll, blots in shots.items() if not blots.isdisjoint(points))


def points_held(pair: PlayPair, weights: Mapping[int, float]) -> Iterator[Reason]:
    """Yield reasons about the points that only the best play holds.

    `weights` say how much holding each point tends to matter. A pin is a reason of its own.
    """
    before, good, bad = pair.before, pair.good, pair.bad

    def weight(points: set[int]) -> float:
        return max((weights.get(point, 0.3) for point in points), default=0)

    only_good = {point for point in good.points - good.pins if not bad.holds(point)}
    kept = set(filter(before.holds, only_good))
    rival = 0.4 * weight(bad.points - good.points)
    for code, points in (("keeps", kept), ("makes", only_good - kept)):
        if points:
            is_anchor = points <= good.anchors and not bad.anchors and len(points) == 1
            listed = sorted(points, reverse=True)
            code += "_anchor" * is_anchor
            yield reason(weight(points) - rival + 0.2 * is_anchor, code, code, points=listed)
    if good.prime > max(bad.prime, 3):
        yield reason(0.25 * good.prime - 0.3, "prime", "prime", best=good.prime, made=bad.prime)


def tidiness(pair: PlayPair) -> Iterator[Reason]:
    good, bad = pair.good, pair.bad
    if len(good.blots) < len(bad.blots):
        weight = 0.25 * (len(bad.blots) - len(good.blots))
        yield reason(weight, "risk", "blots", best=len(good.blots), made=len(bad.blots))
    if good.buried < bad.buried and good.outside and good.off == bad.off:
        weight = 0.2 + 0.3 * (bad.buried - good.buried)
        yield reason(weight, "buried", "buried", best=good.buried, made=bad.buried)
