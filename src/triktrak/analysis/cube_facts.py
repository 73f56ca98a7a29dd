"""Why a cube decision is right: the take point beside the real chances, and what lies behind it."""

from collections.abc import Iterator

import numpy as np

from ..engine.engine import Engine
from ..engine.evaluation import CubeDecision
from ..engine.kernels.layout import ENDINGS
from ..engine.levels import depth_keywords
from ..engine.match_table import payoffs_at
from ..rules.situation import Situation
from .review import Fact

_TINY, _WORTH_A_MENTION = 1e-3, 0.1


def cube_facts(
    engine: Engine, situation: Situation, plies: int, is_answer: bool
) -> tuple[Fact, ...]:
    """For a situation whose mover may double."""
    stakes, position = situation.stakes, situation.position
    assert stakes.cube
    may_beaver = stakes.cube.beavers
    stakes = stakes._without_beavers()
    decision = engine.cube_decision(position, **depth_keywords(plies), **stakes.keywords)
    needed, seen = take_point(situation, decision), decision.evaluation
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


def take_point(situation: Situation, decision: CubeDecision) -> float:
    """The chance to win at which taking costs as much as passing, with these shares of big wins.

    The taker's equity is taken as a straight line, from sure defeat through the position itself.
    So the worth of owning the cube is in it, and the taker has more just if a take is right.
    """
    states = payoffs_at(situation.rules, situation.stakes)[0].states
    points = states["points"][states["mine"][0]]
    chances, has = np.array(decision.evaluation._chances), decision.evaluation.lose
    won, lost = (chances[at : at + ENDINGS] + 1e-9 * np.eye(ENDINGS)[0] for at in (0, ENDINGS))
    loss, gain = won @ points[:ENDINGS] / won.sum(), -lost @ points[ENDINGS:] / lost.sum()
    slope = (loss - (decision.double_take or 0)) / has if has > _TINY else 0
    return float(np.clip((loss - 1) / (slope if slope > _TINY else loss + gain), 0, 1))


def _timing(
    engine: Engine, situation: Situation, decision: CubeDecision, needed: float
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
        if lost or not decision.doubles:
            yield Fact("market" if decision.doubles else "wait", {"ways": lost})
    else:
        yield Fact("cash", {})
