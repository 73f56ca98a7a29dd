"""The choices in a cube decision, which are called its courses, and the equity of each."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine.evaluation import CubeDecision, Evaluation
from ..rules.game import Call, Game
from ..rules.stakes import Stakes

ROLL = "roll"


class Courses(NamedTuple):
    equities: dict[str, float]  # by ROLL or the name of a call, the best first
    evaluation: Evaluation
    doubling: CubeDecision | None  # for a player who may double


def courses_of(game: Game, weigh: Callable[[Stakes], CubeDecision]) -> Courses:
    """Return the courses of the player who has been doubled, or else of the mover.

    `weigh` asks the engine for its cube decision at some stakes.
    """
    stakes = game.stakes
    if not game.doubled:
        seen = weigh(stakes)
        courses = [(ROLL, seen.no_double), (Call.DOUBLE.value, seen._doubled)]
        return Courses(dict(courses[::-1] if seen.doubles else courses), seen.evaluation, seen)
    seen = weigh(stakes.without_beavers())
    # After a beaver the mover cannot double, and playing on is for twice the stake.
    played_on = 2 * seen.no_double if seen.double_take is None else seen.double_take
    is_mover = game.doubled is game.mover
    taken = played_on if is_mover else -played_on
    equities = {Call.TAKE: taken, Call.PASS: -1.0, Call.BEAVER: min(2 * taken, 2)}
    best_first = sorted(equities, key=lambda call: -equities[call])
    return Courses(
        {call.value: equities[call] for call in best_first if not game.objection(call)},
        seen.evaluation if is_mover else seen.evaluation._for_opponent(),
        None,
    )
