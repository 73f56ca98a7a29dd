"""Why a cube decision is right: the take point, the real chances, and what makes them so."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from ..engine.evaluation import CubeDecision
from ..engine.evaluator import Evaluator
from ..engine.levels import depth_keywords
from ..rules.situation import Situation
from .review import Fact

_TINY, _WORTH_A_MENTION = 1e-3, 0.1


def cube_facts(
    engine: Evaluator, situation: Situation, plies: int, is_answer: bool
) -> tuple[Fact, ...]:
    """Return the facts that explain a cube decision, in a situation whose mover may double."""
    stakes, position = situation.stakes, situation.position
    assert stakes.cube
    may_beaver = stakes.cube.beavers
    stakes = stakes.without_beavers()
    decision = engine.cube_decision(position, **depth_keywords(plies), **stakes.keywords)
    taken = engine.payoff(situation.rules, situation.stakes).after_take
    needed, seen = take_point(decision, taken), decision.evaluation
    code = "take" if decision.takes else "pass"
    facts = [Fact(code if is_answer else f"their_{code}", {"needs": needed, "has": seen.lose})]
    if may_beaver and -2 < (decision.double_take or 0) < 0:  # the doubler may pass a beaver
        facts.append(Fact("beaver", {}))
    if not is_answer:
        facts += _timing(engine, situation, decision, needed)
    big = seen.win - seen.wins[min(seen.wins)]
    if big >= _WORTH_A_MENTION and decision.action != "too good":
        facts.append(Fact("taker_gammons" if is_answer else "doubler_gammons", {"big": big}))
    else:
        facts.append(Fact("race", dict(zip(("mine", "theirs"), position.pips, strict=True))))
    return tuple(facts[:3])


def take_point(decision: CubeDecision, after_take: tuple[float, ...]) -> float:
    """Return the chance of winning at which taking costs as much as passing.

    The position's shares of gammons and larger wins are kept. The taker's equity is treated as a
    straight line from sure defeat through the position itself. So the result includes the value of
    owning the cube, and the taker's chance exceeds it exactly when a take is right.
    """
    ways, chances, has = (
        len(after_take) // 2,
        decision.evaluation._chances,
        decision.evaluation.lose,
    )
    loss, gain = _mean(after_take[:ways], chances[:ways]), -_mean(after_take[ways:], chances[ways:])
    slope = (loss - (decision.double_take or 0)) / has if has > _TINY else 0
    return min(max((loss - 1) / (slope if slope > _TINY else loss + gain), 0), 1)


def _mean(equities: Sequence[float], chances: Sequence[float]) -> float:
    """Average over the ways to win or to lose. If none has any chance, it is a single game."""
    return float(fmean(equities, [chances[0] + 1e-9, *chances[1:]]))


def _timing(
    engine: Evaluator, situation: Situation, decision: CubeDecision, needed: float
) -> Iterator[Fact]:
    seen = decision.evaluation
    if decision.action == "too good":
        code = "too_good_take" if decision.takes else "too_good"
        yield Fact(code, {"big": seen.win - seen.wins[min(seen.wins)]})
    elif not decision.doubles and seen.win < seen.lose:
        yield Fact("underdog", {"win": seen.win})
    elif decision.takes:
        after = engine.best_by_roll(situation.position, 0, **situation.stakes.keywords)
        lost = sum(roll.ways for roll, entry in after.items() if entry.evaluation.lose < needed)
        yield Fact("market" if decision.doubles else "wait", {"ways": lost})
    else:
        yield Fact("cash", {})
