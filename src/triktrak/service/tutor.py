"""Hints and checks for blunders at a table. Any help that is given marks the game."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from ..analysis.courses import Courses
from ..analysis.mistakes import Grade, blunder, grade
from ..analysis.review import Fact
from ..engine.evaluation import RankedPlay
from ..rules.draft import Draft
from ..rules.game import Call, Colour
from ..rules.position import Play
from ..rules.situation import Situation
from ..series.actions import Action, Kind
from ..series.autoplay import cube_courses
from ..series.errors import ConflictError
from ..series.table import Table
from . import jobs
from .core import Caller
from .play import check_action, visit
from .pool import Priority
from .rooms import Room

Moves = Iterable[tuple[int, int]]  # each is a point that a checker leaves, and a die


class Advice(NamedTuple):
    room: Room
    ranked: list[RankedPlay]  # every legal play
    own: Play | None  # the play that was asked about
    shown: list[RankedPlay]
    facts: dict[Play, tuple[Fact, ...]]  # why those of the shown that are mistakes are so


class CubeAdvice(NamedTuple):
    room: Room
    courses: Courses | None


async def hint(
    caller: Caller,
    key: str,
    version: int,
    colour: Colour,
    moves: Moves | None = None,
    deep: bool = False,
    count: int = 0,
) -> Advice:
    """Rank the plays. So many of the best are shown and explained, with that of the `moves`."""
    help_ = Action(Kind.HINT, colour)
    table = (await check_action(caller, key, version, help_)).table
    ranked, own = await _rank(caller, table, moves, deep)
    shown = [entry for place, entry in enumerate(ranked) if place < count or entry.play == own]
    facts = await _explain(caller, table, ranked[0], shown)
    return Advice(await _mark(caller, table, help_), ranked, own, shown, facts)


async def check_play(
    caller: Caller, key: str, version: int, colour: Colour, moves: Moves
) -> Advice:
    """Judge a play without making it. It is shown only if it is a blunder."""
    help_ = Action(Kind.TUTOR, colour)
    room = await check_action(caller, key, version, help_)
    ranked, own = await _rank(caller, table := room.table, moves)
    if not (own and (entry := blunder(ranked, own))):
        return Advice(room, ranked, own, [], {})
    facts = await _explain(caller, table, ranked[0], [entry])
    return Advice(await _mark(caller, table, help_), ranked, own, [entry], facts)


async def cube_hint(
    caller: Caller, key: str, version: int, colour: Colour, deep: bool = False
) -> CubeAdvice:
    help_ = Action(Kind.HINT, colour)
    table = (await check_action(caller, key, version, help_)).table
    courses = await _weigh(caller, table, deep)
    return CubeAdvice(await _mark(caller, table, help_), courses)


async def check_cube(caller: Caller, key: str, version: int, action: Action) -> CubeAdvice:
    """Judge a cube action without making it. There are courses only if it is a blunder."""
    room, help_ = (
        await check_action(caller, key, version, action),
        Action(Kind.TUTOR, action.colour),
    )
    (table := room.table).check_turn(help_)
    courses = await _weigh(caller, table)
    cost = max(courses.equities.values()) - courses.equities[action.kind]
    if grade(cost, table.game.rules) is not Grade.BLUNDER:
        return CubeAdvice(room, None)
    return CubeAdvice(await _mark(caller, table, help_), courses)


async def _rank(
    caller: Caller, table: Table, moves: Moves | None, deep: bool = False
) -> tuple[list[RankedPlay], Play | None]:
    table.check_turn(Action(Kind.PLAY, table.awaited))
    own = None if moves is None else Draft.of(table.game.position, table.roll, moves).finished()
    job = partial(jobs.rank, situation=Situation.of(table.game, table.roll), deep=deep, own=own)
    return await caller.ask(job, deep, Priority.HINT), own


async def _explain(
    caller: Caller, table: Table, best: RankedPlay, others: list[RankedPlay]
) -> dict[Play, tuple[Fact, ...]]:
    job = partial(
        jobs.explain, situation=Situation.of(table.game, table.roll), best=best, others=others
    )
    return await caller.ask(job, priority=Priority.HINT)


async def _weigh(caller: Caller, table: Table, deep: bool = False) -> Courses:
    if not table.cube_choices:
        raise ConflictError(table.game.objection(Call.DOUBLE) or "already_rolled")
    return await caller.ask(partial(cube_courses, game=table.game, deep=deep), deep, Priority.HINT)


async def _mark(caller: Caller, table: Table, help_: Action) -> Room:
    """Mark a game once for each kind of help."""
    if help_.kind in table.game.helps:
        return await visit(caller, table.setup.id, table.version)
    return await caller.service.rooms.save(table, help_)
