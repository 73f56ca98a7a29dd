"""Jobs for an evaluator. A worker's process imports this, so it must not import the store."""

from typing import NamedTuple

from ..analysis.answers import take_of
from ..analysis.mistakes import Grade, grade
from ..analysis.play_facts import play_facts
from ..analysis.review import Fact
from ..engine.evaluation import RankedPlay
from ..engine.evaluator import Evaluator
from ..engine.levels import USUAL_PLIES
from ..engine.trials import Trials
from ..rules.position import Play
from ..rules.situation import Situation


class Estimate(NamedTuple):
    """A rollout's equity, for the player who chooses."""

    equity: float
    stderr: float


def rank(
    engine: Evaluator,
    situation: Situation,
    plies: int = USUAL_PLIES,
    deep: bool = False,
    own: Play | None = None,
    top: int | None = None,
    with_steps: bool = False,
) -> list[RankedPlay]:
    assert situation.roll
    stakes = situation.stakes.keywords
    ranked = engine.rank(
        situation.position, situation.roll, plies, deep=deep, include=own, **stakes
    )
    for entry in ranked[:top] if with_steps else ():
        _ = entry.play.steps  # found here, since hundreds of them would hold up the event loop
    return ranked[:top]


def explain(
    engine: Evaluator, situation: Situation, best: RankedPlay, others: list[RankedPlay]
) -> dict[Play, tuple[Fact, ...]]:
    """Return why each of some plays is worse than the best, for those that are mistakes."""
    return {
        other.play: play_facts(engine, situation, best, other)
        for other in others
        if grade(best.equity - other.equity, situation.rules) in (Grade.ERROR, Grade.BLUNDER)
    }


def roll_out(
    engine: Evaluator, situation: Situation, plays: dict[Play, str], trials: Trials
) -> dict[str, Estimate]:
    """Roll out some plays, which have names; or with none, the courses of the cube decision."""
    position, stakes = situation.position, situation.stakes.keywords
    if plays:
        each = engine.rollout_plays(position, plays, trials, **stakes)
        return {plays[it.play]: Estimate(it.equity, it.stderr or 0) for it in each if it.play}
    found = engine.rollout(position, trials, **stakes)
    if situation.doubled:
        equity, stderr = take_of(situation, found)
        return {"take": Estimate(equity, stderr or 0)}
    if not (found.cube and found.cube_stderr):
        return {"roll": Estimate(found.equity, found.stderr or 0)}
    return {
        "roll": Estimate(found.cube.no_double, found.cube_stderr[0] or 0),
        "double": Estimate(found.cube.double_take or 0, found.cube_stderr[1] or 0),
    }
