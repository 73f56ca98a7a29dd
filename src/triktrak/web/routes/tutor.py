"""Hints, the check for a blunder, and why a move is not allowed."""

from functools import partial
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from ...analysis.explain import explain
from ...analysis.mistakes import Grade, blunder
from ...engine.evaluation import RankedPlay
from ...rules.draft import Draft
from ...rules.game import Colour
from ...rules.internal import ruleset_of
from ...rules.position import Play, Position
from ...rules.roll import Roll
from ...rules.situation import Situation
from ...series.actions import Action, Kind
from ...series.advice import CubeAdvice, cube_advice, ranked_plays
from ...series.table import Table
from .. import jobs
from ..engine_queue import Urgency
from ..hall import Hall
from ..refusals import Reason
from ..views.advice import JudgedCube, JudgedPlay, judged_cube, judged_play
from ..views.table import TableView
from ..visitors import Visitor
from .common import Deep, Die, Moves, Point, Request, TheHall, TheVisitor, pairs, seen
from .tables import Versioned

router = APIRouter()

_HINTS_SHOWN = 4


class Asking(Versioned):
    colour: Colour


class Enquiring(Asking):
    deep: Deep = False


class Wondering(Enquiring):
    moves: Moves | None = Field(None, description="A whole play, to be listed among the best.")
    in_lines: bool = False


class Checking(Asking):
    moves: Moves
    in_lines: bool = False


class CheckingCube(Asking):
    kind: Literal["roll", "double", "take", "pass", "beaver"]


class Hint(BaseModel):
    table: TableView
    plays: list[JudgedPlay] = Field(description="The best first.")


class CubeHint(BaseModel):
    table: TableView
    advice: JudgedCube | None


class Verdict(BaseModel):
    table: TableView
    blunder: JudgedPlay | None


class Attempt(Request):
    """A checker that a player tried to move, after some `moves`; with no target, by any die."""

    rules: str
    position: str
    colour: Colour
    roll: tuple[Die, Die]
    moves: Moves = Field(default_factory=list)
    source: Point
    target: Point | None = None
    in_lines: bool = False


@router.post("/tables/{key}/hint")
async def hint(key: str, asked: Wondering, hall: TheHall, visitor: TheVisitor) -> Hint:
    """The best plays. The game is marked as played with help."""
    help_ = Action(Kind.HINT, asked.colour)
    room = await hall.room_for(key, visitor, asked.version, help_)
    table = room.table
    table.check_turn(Action(Kind.PLAY, asked.colour))
    own = None if asked.moves is None else _play(table, asked.moves)
    ranked = await _ranked(hall, table, own, asked.deep)
    shown = [e for place, e in enumerate(ranked) if place < _HINTS_SHOWN or e.play == own]
    plays = await _judged(hall, table, asked, ranked, shown, own)
    return Hint(table=await _marked(hall, visitor, table, help_), plays=plays)


@router.post("/tables/{key}/check")
async def check(key: str, asked: Checking, hall: TheHall, visitor: TheVisitor) -> Verdict:
    """Judge a play without making it. Finding a blunder marks the game as played with help."""
    help_ = Action(Kind.TUTOR, asked.colour)
    room = await hall.room_for(key, visitor, asked.version, help_)
    table = room.table
    table.check_turn(Action(Kind.PLAY, asked.colour))
    play = _play(table, asked.moves)
    ranked = await _ranked(hall, table, play)
    if entry := blunder(ranked, play):
        [judged] = await _judged(hall, table, asked, ranked, [entry], play)
        return Verdict(table=await _marked(hall, visitor, table, help_), blunder=judged)
    return Verdict(table=seen(hall, room, visitor), blunder=None)


@router.post("/tables/{key}/cube-hint")
async def cube_hint(key: str, asked: Enquiring, hall: TheHall, visitor: TheVisitor) -> CubeHint:
    """The courses of a cube decision. The game is marked as played with help."""
    help_ = Action(Kind.HINT, asked.colour)
    room = await hall.room_for(key, visitor, asked.version, help_)
    table = room.table
    advice = judged_cube(await _weighed(hall, table, asked.deep), table.game.rules)
    return CubeHint(table=await _marked(hall, visitor, table, help_), advice=advice)


@router.post("/tables/{key}/cube-check")
async def cube_check(key: str, asked: CheckingCube, hall: TheHall, visitor: TheVisitor) -> CubeHint:
    """Judge a course without taking it. Only a blunder gets advice, and marks the game."""
    room = await hall.room_for(key, visitor, asked.version, Action(Kind(asked.kind), asked.colour))
    table = room.table
    table.check_turn(Action(Kind.TUTOR, asked.colour))
    advice = judged_cube(await _weighed(hall, table), table.game.rules)
    if any(each.kind == asked.kind and each.grade is Grade.BLUNDER for each in advice.courses):
        marked = await _marked(hall, visitor, table, Action(Kind.TUTOR, asked.colour))
        return CubeHint(table=marked, advice=advice)
    return CubeHint(table=seen(hall, room, visitor), advice=None)


@router.post("/objections")
def objections(attempt: Attempt) -> list[Reason]:
    """The rules that forbid a move; none if it is allowed."""
    position = Position.from_id(attempt.position, attempt.rules)
    lines = attempt.colour.lines(ruleset_of(position).in_lines(attempt.in_lines))
    draft = Draft.of(position, Roll(*attempt.roll), pairs(attempt.moves), lines)
    return [Reason.of(error) for error in draft.objections(attempt.source, attempt.target)]


def _play(table: Table, moves: Moves) -> Play:
    return Draft.of(table.game.position, table.roll, pairs(moves)).finished()


async def _ranked(
    hall: Hall, table: Table, own: Play | None, deep: bool = False
) -> list[RankedPlay]:
    return await hall.think(Urgency.HELP, partial(ranked_plays, table, own=own, deep=deep), deep)


async def _judged(
    hall: Hall,
    table: Table,
    asked: Wondering | Checking,
    ranked: list[RankedPlay],
    shown: list[RankedPlay],
    own: Play | None,
) -> list[JudgedPlay]:
    """The plays to be shown, each mistake with its reasons."""
    plays = [judged_play(entry, ranked, asked.colour, own) for entry in shown]
    mistakes = [
        (play, entry)
        for play, entry in zip(plays, shown, strict=True)
        if play.grade in (Grade.ERROR, Grade.BLUNDER)
    ]
    situation, worse = Situation.of(table.game, table.roll), [entry for _, entry in mistakes]
    facts = await hall.think(
        Urgency.HELP, lambda engine: engine.apply(jobs.explain_plays, situation, ranked[0], worse)
    )
    lines = asked.colour.lines(situation.rules.in_lines(asked.in_lines))
    for play, entry in mistakes:
        play.why = explain(facts[entry.play], lines)
    return plays


async def _weighed(hall: Hall, table: Table, deep: bool = False) -> CubeAdvice:
    return await hall.think(Urgency.HELP, partial(cube_advice, table, deep=deep), deep)


async def _marked(hall: Hall, visitor: Visitor, table: Table, help_: Action) -> TableView:
    """A game is marked once for each kind of help."""
    if help_.kind in table.game.helps:
        return seen(hall, await hall.room(table.setup.id, visitor), visitor)
    return seen(hall, await hall.store(table, help_), visitor)
