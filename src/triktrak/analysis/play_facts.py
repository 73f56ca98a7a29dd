"""Why one play is better than another: the few true differences that are likeliest to matter."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation, RankedPlay
from ..rules.board import BAR
from ..rules.outcome import ending_of
from ..rules.position import Play
from ..rules.roll import Roll
from ..rules.situation import Situation
from .review import Fact
from .shapes import FAR_HOME, Shape

# How much holding a point tends to matter, on the scale of the other weights here.
_POINT_WEIGHTS = {2: 0.4, 3: 0.7, 4: 0.9, 5: 1, 6: 1, 7: 0.8, 8: 0.6, 9: 0.45, 13: 0.5, 23: 0.5}
_POINT_WEIGHTS |= dict.fromkeys(range(18, 23), 0.85) | {24: 0.5}
_BETTER_THAN_ROLLS = 0.55
_TELLING_ROLLS, _VISIBLE_CHANCE = 3, 0.002


class _Reason(NamedTuple):
    weight: float
    topic: str  # only one reason on each is given
    fact: Fact


def _reason(weight: float, topic: str, code: str, **values: Any) -> _Reason:
    return _Reason(weight, topic, Fact(code, values))


def play_facts(
    engine: Engine, situation: Situation, best: RankedPlay, made: RankedPlay
) -> tuple[Fact, ...]:
    """Two sentences on the board or on the next roll, and one on the chances."""
    rules = situation.rules
    before = Shape(rules, situation.position._board)
    good, bad = (Shape(rules, entry.play._result) for entry in (best, made))
    reasons = [*_ladder(situation, best, made)]
    if before.in_contact:
        reasons += _hits(best.play, made.play)
        reasons += _shots(engine, situation, best.play, made.play, bool(reasons))
        reasons += _back_checkers(good, bad, situation.position.after(best.play).pips[::-1])
    if good.in_contact and bad.in_contact:
        reasons += _points(before, good, bad)
        reasons += _distribution(before, good, bad)
    reasons += _race(good, bad, 0.4 if good.in_contact else 1)
    by_topic = {each.topic: each for each in sorted(reasons, key=lambda each: each.weight)}
    ranked = sorted(by_topic.values(), key=lambda each: (each.fact.code == "bolder", -each.weight))
    facts = [each.fact for each in ranked[:1] + ranked[1:2] * _is_strong(ranked[1:])]
    if len(facts) < 2:
        facts += [*_telling_rolls(engine, situation, best, made), *(r.fact for r in ranked[1:])]
    chances = _chances(best.evaluation, made.evaluation)
    return (*facts[:2], chances)


def _is_strong(reasons: list[_Reason]) -> bool:
    return bool(reasons) and reasons[0].weight >= _BETTER_THAN_ROLLS


def _hits(best: Play, made: Play) -> Iterator[_Reason]:
    good, bad = ({step.target for step in play.steps if step.hit} for play in (best, made))
    if good - bad:
        weight = 1.3 if len(good) > len(bad) else 0.7
        yield _reason(weight, "hit", "hits", points=sorted(good - bad, reverse=True))
    elif bad - good:
        yield _reason(0.6, "hit", "needless_hit", points=sorted(bad - good, reverse=True))


def _shots(
    engine: Engine, situation: Situation, best: Play, made: Play, has_gain: bool
) -> Iterator[_Reason]:
    shots = [engine._shots(situation.position.after(play)) for play in (best, made)]
    good, bad = (_ways_to_hit(each, BAR) for each in shots)
    if good < bad:
        # A checker that is hit in the enemy's home loses little.
        costly = _ways_to_hit(shots[1], FAR_HOME) - _ways_to_hit(shots[0], FAR_HOME)
        weight = min(0.15 + costly / 12 + (bad - good) / 200 + 0.15 * (not good), 1.4)
        yield _reason(weight, "risk", "shots" if good else "safe", best=good, made=bad)
    elif good > bad + 3:
        yield _reason(0.6 if has_gain else 0.3, "risk", "bolder", best=good, made=bad)


def _ways_to_hit(shots: dict[Roll, set[int]], below: int) -> int:
    return sum(roll.ways for roll, blots in shots.items() if min(blots, default=BAR) < below)


def _points(before: Shape, good: Shape, bad: Shape) -> Iterator[_Reason]:
    def weight(points: set[int]) -> float:
        return max((_POINT_WEIGHTS.get(point, 0.3) for point in points), default=0)

    only_good = {point for point in good.points if bad.board.mine[point] < 2}
    kept = {point for point in only_good if before.board.mine[point] > 1}
    rival = 0.4 * weight(bad.points - good.points)
    for code, points in (("keeps", kept), ("makes", only_good - kept)):
        if points:
            is_anchor = min(points) >= FAR_HOME and not bad.anchors and len(points) == 1
            listed = sorted(points, reverse=True)
            code += "_anchor" * is_anchor
            yield _reason(weight(points) - rival + 0.2 * is_anchor, code, code, points=listed)
    if good.prime > max(bad.prime, 3):
        yield _reason(0.25 * good.prime - 0.3, "prime", "prime", best=good.prime, made=bad.prime)


def _back_checkers(good: Shape, bad: Shape, pips: tuple[int, int]) -> Iterator[_Reason]:
    race, leads = {"mine": pips[0], "theirs": pips[1]}, pips[0] < pips[1]
    counts = {"best": good.back, "made": bad.back}
    if good.in_contact != bad.in_contact:
        yield _reason(1.1, "back", "keeps_contact" if good.in_contact else "breaks_contact", **race)
    elif good.back < bad.back:
        yield _reason(0.7 if leads else 0.45, "back", "runs", **counts, **race)
    elif good.back > bad.back and good.in_contact:
        yield _reason(0.4 if leads else 0.7, "back", "stays", **counts, **race)
    elif good.back_points > bad.back_points and not good.board.mine[BAR] and good.in_contact:
        yield _reason(0.45, "back", "splits", best=good.back_points, made=bad.back_points)


def _distribution(before: Shape, good: Shape, bad: Shape) -> Iterator[_Reason]:
    if len(good.blots) < len(bad.blots):
        weight = 0.25 * (len(bad.blots) - len(good.blots))
        yield _reason(weight, "risk", "blots", best=len(good.blots), made=len(bad.blots))
    if good.buried < bad.buried and good.outside and good.off == bad.off:
        weight = 0.2 + 0.3 * (bad.buried - good.buried)
        yield _reason(weight, "buried", "buried", best=good.buried, made=bad.buried)
    empty = {point for point in (4, 5, 7) if not before.board.mine[point] + bad.board.mine[point]}
    if slots := good.blots & empty:
        yield _reason(0.4, "slot", "slots", points=sorted(slots, reverse=True))
    tallest = max(range(1, BAR), key=bad.board.mine.__getitem__)
    heights = {"best": good.board.mine[tallest], "made": bad.board.mine[tallest]}
    if heights["made"] > max(heights["best"], 4):
        yield _reason(0.3, "stack", "stack", points=[tallest], **heights)


def _race(good: Shape, bad: Shape, weight: float) -> Iterator[_Reason]:
    if good.off > bad.off:
        yield _reason(weight, "race", "bears_off", best=good.off, made=bad.off)
    if good.in_contact:
        return
    if good.outside < bad.outside:
        yield _reason(0.9, "race", "comes_home", best=good.outside, made=bad.outside)
    if good.pips_to_home < bad.pips_to_home:
        yield _reason(0.8, "waste", "nearer_home", best=good.pips_to_home, made=bad.pips_to_home)
    if good.gaps < bad.gaps:
        yield _reason(0.6, "gaps", "gaps", best=good.gaps, made=bad.gaps)


def _ladder(situation: Situation, best: RankedPlay, made: RankedPlay) -> Iterator[_Reason]:
    good, bad = (situation.rules.score(ending_of(e.play._result.mine)) for e in (best, made))
    if (
        good < bad
        and _at_least(made.evaluation.losses, bad) > _at_least(best.evaluation.losses, bad) + 0.01
    ):
        yield _reason(1.2, "ladder", "rung", best=good, made=bad)


def _telling_rolls(
    engine: Engine, situation: Situation, best: RankedPlay, made: RankedPlay
) -> Iterator[Fact]:
    """The opponent's rolls that gain most from the worse play."""
    results = [situation.position.after(entry.play) for entry in (best, made)]
    if any(result.outcome for result in results):
        return
    plies, stakes = int(best.plies > 1), situation.stakes.swapped().keywords
    good, bad = (engine.best_by_roll(result, plies, **stakes) for result in results)
    gains = {roll: bad[roll].equity - good[roll].equity for roll in good}
    telling = [roll for roll in gains if gains[roll] > 1.5 * (best.equity - made.equity)]
    if telling := sorted(telling, key=lambda roll: -gains[roll])[:_TELLING_ROLLS]:
        yield Fact("rolls", {"rolls": [roll.spoken for roll in telling]})


def _at_least(chances: dict[int, float], points: int) -> float:
    return sum(chance for score, chance in chances.items() if score >= points)


def _chances(good: Evaluation, bad: Evaluation) -> Fact:
    """The chance to win and, if it accounts for much of the cost, that of a larger win or loss."""
    steps = []
    for code, sign, better, worse in (
        ("big_losses", -1, good, bad),
        ("big_wins", 1, good._for_opponent(), bad._for_opponent()),
    ):
        for lower, points in pairwise(sorted(better.losses)):
            chances = _at_least(better.losses, points), _at_least(worse.losses, points)
            gap = sign * (chances[0] - chances[1])
            price = better._equity_of_losing(lower) - better._equity_of_losing(points)
            steps.append((gap * price * (gap > _VISIBLE_CHANCE), code, points, chances))
    gain, code, points, (big, other_big) = max(steps, default=(0, "", 0, (0, 0)))
    values: dict[str, Any] = {"win": good.win, "other_win": bad.win}
    if gain <= max(good.win - bad.win, 0):
        return Fact("wins" if good.win > bad.win else "level", values)
    return Fact(code, values | {"score": points, "big": big, "other_big": other_big})
