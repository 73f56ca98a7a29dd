"""Asking the engine about the decision that a table waits for."""

from typing import NamedTuple, Protocol, Unpack

from ..analysis.courses import courses_of
from ..engine.evaluation import CubeDecision, Evaluation, RankedPlay
from ..rules.game import Call
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.stakes import StakeKeywords, Stakes
from .actions import Kind
from .errors import ConflictError
from .table import Table


class Thinker(Protocol):
    """The part of `Engine` that a table uses."""

    def rank(
        self,
        position: Position,
        roll: Roll,
        /,
        *,
        deep: bool,
        include: Play | None,
        **stakes: Unpack[StakeKeywords],
    ) -> list[RankedPlay]: ...

    def cube_decision(
        self, position: Position, /, *, deep: bool, **stakes: Unpack[StakeKeywords]
    ) -> CubeDecision: ...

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
    doubling: CubeDecision | None  # for a player who may double


def ranked_plays(
    table: Table, thinker: Thinker, own: Play | None = None, deep: bool = False
) -> list[RankedPlay]:
    game = table.game
    return thinker.rank(game.position, table.roll, deep=deep, include=own, **game.stakes.keywords)


def cube_advice(
    table: Table, thinker: Thinker, level: str | None = None, seed: int = 0, deep: bool = False
) -> CubeAdvice:
    """As a bot at some level sees it, or else with figures that are fit to show."""
    game = table.game
    if not table.cube_choices:
        raise ConflictError(game.objection(Call.DOUBLE) or "already_rolled")

    def weigh(stakes: Stakes) -> CubeDecision:
        if level is None:
            return thinker.cube_decision(game.position, deep=deep, **stakes.keywords)
        return thinker.choose_cube(game.position, level, seed, **stakes.keywords)

    courses = courses_of(game, weigh)
    equities = {Kind(name): equity for name, equity in courses.equities.items()}
    return CubeAdvice(equities, courses.evaluation, courses.doubling)
