"""Analysis that is done in the engine's process. Only there may the engine be imported."""

from typing import TYPE_CHECKING

from ..analysis.review import Decision, Fact, GameReview
from ..engine.evaluation import CubeDecision, RankedPlay
from ..engine.levels import Depth
from ..engine.trials import Rollout, Trials
from ..rules.position import Play
from ..rules.record import RecordedGame
from ..rules.roll import Roll
from ..rules.situation import Situation

if TYPE_CHECKING:
    from ..engine.engine import Engine


def judge_turns(engine: "Engine", game: RecordedGame, plies: int, turns: range) -> list[Decision]:
    from ..analysis import judge

    return [each for turn in turns for each in judge.judge_turn(engine, game, plies, turn)]


def luck_of_rolls(engine: "Engine", game: RecordedGame) -> list[float]:
    from ..analysis import judge

    return judge.luck_of_rolls(engine, game)


def second_look(engine: "Engine", game: RecordedGame, decision: Decision, plies: int) -> Decision:
    from ..analysis import judge

    return judge.second_look(engine, game, decision, plies)


def sum_up(
    engine: "Engine", game: RecordedGame, plies: int, decisions: list[Decision]
) -> GameReview:
    from ..analysis import judge

    return judge.summed_up(engine, game, plies, decisions)


def advise(engine: "Engine", situation: Situation, plies: int, play: Play | None) -> Decision:
    from ..analysis import judge

    return judge.advise(engine, situation, plies, play)


def explain_plays(
    engine: "Engine", situation: Situation, best: RankedPlay, others: list[RankedPlay]
) -> dict[Play, tuple[Fact, ...]]:
    from ..analysis.play_facts import play_facts

    return {other.play: play_facts(engine, situation, best, other) for other in others}


def rank(
    engine: "Engine", situation: Situation, roll: Roll, depth: Depth, top: int | None
) -> list[RankedPlay]:
    ranked = engine.rank(situation.position, roll, **depth, **situation.stakes.keywords)[:top]
    for entry in ranked:
        _ = entry.play.steps  # hundreds of them would hold up the server's loop
    return ranked


def decide_cube(engine: "Engine", situation: Situation, depth: Depth) -> CubeDecision:
    return engine.cube_decision(situation.position, **depth, **situation.stakes.keywords)


def map_rolls(engine: "Engine", situation: Situation) -> dict[Roll, RankedPlay]:
    return engine.best_by_roll(situation.position, 1, **situation.stakes.keywords)


def roll_out(
    engine: "Engine", situation: Situation, plays: list[Play], trials: Trials
) -> list[Rollout]:
    """Of each play, or with none, of the position."""
    if plays:
        return engine.rollout_plays(situation.position, plays, trials, **situation.stakes.keywords)
    return [engine.rollout(situation.position, trials, **situation.stakes.keywords)]
