"""Asking the engine about the decision that a table waits for."""

from dataclasses import replace
from typing import NamedTuple, Protocol, Unpack

from ..engine.evaluation import CubeAction, CubeDecision, Evaluation, RankedPlay
from ..engine.levels import BEST_LEVEL
from ..rules.errors import ConflictError
from ..rules.game import Call
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.stakes import StakeKeywords
from .actions import Due, Kind
from .table import Table


class Thinker(Protocol):
    """The part of `Engine` that a table uses."""

    def rank(
        self, position: Position, roll: Roll, /, **stakes: Unpack[StakeKeywords]
    ) -> list[RankedPlay]: ...

    def choose(
        self,
        position: Position,
        roll: Roll,
        level: str,
        seed: int,
        /,
        **stakes: Unpack[StakeKeywords],
    ) -> Play: ...

    def choose_cube(
        self, position: Position, level: str, seed: int, /, **stakes: Unpack[StakeKeywords]
    ) -> CubeDecision: ...


class CubeAdvice(NamedTuple):
    """For the player who must decide: the equity of each course, the best first."""

    courses: dict[Kind, float]
    evaluation: Evaluation
    action: CubeAction | None  # for a player who may double


def ranked_plays(table: Table, thinker: Thinker) -> list[RankedPlay]:
    return thinker.rank(table.game.position, table.roll, **table.game.stakes.keywords)


def cube_advice(
    table: Table, thinker: Thinker, level: str = BEST_LEVEL, seed: int = 0
) -> CubeAdvice:
    game, stakes = table.game, table.game.stakes
    if not table.cube_choices:
        raise ConflictError(game.objection(Call.DOUBLE) or "already_rolled")
    if table.due is Due.ROLL:
        seen = thinker.choose_cube(game.position, level, seed, **stakes.keywords)
        courses = [(Kind.ROLL, seen.no_double), (Kind.DOUBLE, seen._doubled)]
        return CubeAdvice(
            dict(courses[::-1] if seen.doubles else courses), seen.evaluation, seen.action
        )
    assert stakes.cube
    plain = replace(stakes, cube=replace(stakes.cube, beavers=False))
    seen = thinker.choose_cube(game.position, level, seed, **plain.keywords)
    # After a beaver the mover cannot double, and playing on is for twice the stake.
    played_on = 2 * seen.no_double if seen.double_take is None else seen.double_take
    is_mover = table.awaited is game.mover
    taken = played_on if is_mover else -played_on
    equities = {Kind.TAKE: taken, Kind.PASS: -1.0, Kind.BEAVER: min(2 * taken, 2)}
    best_first = sorted(table.cube_choices, key=lambda kind: -equities[kind])
    evaluation = seen.evaluation if is_mover else seen.evaluation._for_opponent()
    return CubeAdvice({kind: equities[kind] for kind in best_first}, evaluation, None)
