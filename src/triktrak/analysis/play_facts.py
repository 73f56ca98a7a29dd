"""Why one play is better than another: the few true differences that are likeliest to matter."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..engine.evaluation import Evaluation, RankedPlay
from ..engine.evaluator import Evaluator
from ..rules.internal import board_after, board_of
from ..rules.situation import Situation
from .barless_reasons import blocking, pinning
from .board_features import BoardFeatures
from .hitting_reasons import hitting
from .reasons import PlayPair, Reason, reason
from .review import Fact

_BETTER_THAN_ROLLS = 0.55
_MOST_ROLLS_NAMED, _VISIBLE_CHANCE = 3, 0.002


def play_facts(
    engine: Evaluator, situation: Situation, best: RankedPlay, made: RankedPlay
) -> tuple[Fact, ...]:
    """Return up to two facts about the board or the next roll, and one about the chances."""
    rules = situation.rules
    before = BoardFeatures(rules, board_of(situation.position))
    good, bad = (BoardFeatures(rules, board_after(entry.play)) for entry in (best, made))
    reasons = [*_ladder(situation, best, made)]
    if before.in_contact:
        of_the_game = hitting if rules.has_bar else pinning if rules.has_pins else blocking
        reasons += of_the_game(PlayPair(engine, best.play, made.play, before, good, bad))
    reasons += _race(good, bad, 0.4 if good.in_contact else 1)
    by_topic = {each.topic: each for each in sorted(reasons, key=lambda each: each.weight)}
    ranked = sorted(by_topic.values(), key=lambda each: (each.fact.code == "bolder", -each.weight))
    facts = [each.fact for each in ranked[:1] + ranked[1:2] * _is_strong(ranked[1:])]
    if len(facts) < 2:
        facts += [*_punishing_rolls(engine, situation, best, made), *(r.fact for r in ranked[1:])]
    chances = _chances(best.evaluation, made.evaluation)
    return (*facts[:2], chances)


def _is_strong(reasons: list[Reason]) -> bool:
    return bool(reasons) and reasons[0].weight >= _BETTER_THAN_ROLLS


def _race(good: BoardFeatures, bad: BoardFeatures, weight: float) -> Iterator[Reason]:
    if good.off > bad.off:
        yield reason(weight, "race", "bears_off", best=good.off, made=bad.off)
    if good.in_contact and not good.is_homing:
        return
    if good.outside < bad.outside:
        yield reason(0.9, "race", "comes_home", best=good.outside, made=bad.outside)
    if good.pips_to_home < bad.pips_to_home:
        yield reason(0.8, "waste", "nearer_home", best=good.pips_to_home, made=bad.pips_to_home)
    if good.gaps < bad.gaps:
        yield reason(0.6, "gaps", "gaps", best=good.gaps, made=bad.gaps)


def _ladder(situation: Situation, best: RankedPlay, made: RankedPlay) -> Iterator[Reason]:
    rules = situation.rules
    good, bad = (
        rules.score(rules.ending_of(board_after(entry.play).mine)) for entry in (best, made)
    )
    if (
        good < bad
        and _at_least(made.evaluation.losses, bad) > _at_least(best.evaluation.losses, bad) + 0.01
    ):
        yield reason(1.2, "ladder", "rung", best=good, made=bad)


def _punishing_rolls(
    engine: Evaluator, situation: Situation, best: RankedPlay, made: RankedPlay
) -> Iterator[Fact]:
    """Yield a fact that names the opponent's rolls which gain most from the worse play."""
    results = [situation.position.after(entry.play) for entry in (best, made)]
    if any(result.outcome for result in results):
        return
    plies, stakes = int(best.plies > 1), situation.stakes.swapped().keywords
    good, bad = (engine.best_by_roll(result, plies, **stakes) for result in results)
    gains = {roll: bad[roll].equity - good[roll].equity for roll in good}
    punishing = [roll for roll in gains if gains[roll] > 1.5 * (best.equity - made.equity)]
    if punishing := sorted(punishing, key=lambda roll: -gains[roll])[:_MOST_ROLLS_NAMED]:
        yield Fact("rolls", {"rolls": [roll.spoken for roll in punishing]})


def _at_least(chances: dict[int, float], points: int) -> float:
    return sum(chance for score, chance in chances.items() if score >= points)


def _chances(good: Evaluation, bad: Evaluation) -> Fact:
    """Compare the chances of winning, and those of a larger win or loss if they matter more."""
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
