"""Hints, the check for a blunder, and why a move is not allowed."""

import asyncio
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from ...analysis.explain import explain
from ...analysis.mistakes import Grade, blunder
from ...rules.draft import Draft
from ...rules.game import Colour
from ...rules.position import Play, Position
from ...rules.roll import Roll
from ...rules.situation import Situation
from ...table.actions import Action, Kind
from ...table.table import Table
from .. import jobs
from ..hall import Hall
from ..refusals import Reason
from ..views.advice import JudgedCube, JudgedPlay, judged_cube, judged_play
from ..views.table import TableView, table_view
from .common import Die, Moves, Point, Request, TheHall, pairs
from .tables import Versioned

router = APIRouter()

_HINTS_SHOWN = 4


class Asking(Versioned):
    colour: Colour


class Wondering(Asking):
    moves: Moves | None = Field(None, description="A whole play, to be listed among the best.")
    in_lines: bool = False


class Checking(Asking):
    moves: Moves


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
async def hint(key: str, asked: Wondering, hall: TheHall) -> Hint:
    """The best plays. The game is marked as played with help."""
    help_ = Action(Kind.HINT, asked.colour)
    table = await hall.table_for(key, asked.version, help_)
    table.check_turn(Action(Kind.PLAY, asked.colour))
    own = None if asked.moves is None else _play(table, asked.moves)
    ranked = await hall.rank(table, own)
    shown = [e for place, e in enumerate(ranked) if place < _HINTS_SHOWN or e.play == own]
    plays = [judged_play(entry, ranked, asked.colour, own) for entry in shown]
    situation = Situation.of(table.game, table.roll)
    facts = await hall.apply(jobs.explain_plays, situation, shown[0], shown[1:])
    lines = asked.colour.lines(situation.rules.in_lines(asked.in_lines))
    for play, entry in zip(plays, shown, strict=True):
        if play.grade in (Grade.ERROR, Grade.BLUNDER):
            play.why = explain(facts[entry.play], lines)
    return Hint(table=await _marked(hall, table, help_), plays=plays)


@router.post("/tables/{key}/check")
async def check(key: str, asked: Checking, hall: TheHall) -> Verdict:
    """Judge a play without making it. Finding a blunder marks the game as played with help."""
    help_ = Action(Kind.TUTOR, asked.colour)
    table = await hall.table_for(key, asked.version, help_)
    table.check_turn(Action(Kind.PLAY, asked.colour))
    play = _play(table, asked.moves)
    ranked = await hall.rank(table, play)
    if entry := blunder(ranked, play):
        judged = judged_play(entry, ranked, asked.colour, play)
        return Verdict(table=await _marked(hall, table, help_), blunder=judged)
    return Verdict(table=await asyncio.to_thread(table_view, table), blunder=None)


@router.post("/tables/{key}/cube-hint")
async def cube_hint(key: str, asked: Asking, hall: TheHall) -> CubeHint:
    """The courses of a cube decision. The game is marked as played with help."""
    help_ = Action(Kind.HINT, asked.colour)
    table = await hall.table_for(key, asked.version, help_)
    advice = judged_cube(await hall.weigh_cube(table), table.game.rules)
    return CubeHint(table=await _marked(hall, table, help_), advice=advice)


@router.post("/tables/{key}/cube-check")
async def cube_check(key: str, asked: CheckingCube, hall: TheHall) -> CubeHint:
    """Judge a course without taking it. Only a blunder gets advice, and marks the game."""
    table = await hall.table_for(key, asked.version, Action(Kind(asked.kind), asked.colour))
    advice = judged_cube(await hall.weigh_cube(table), table.game.rules)
    if any(each.kind == asked.kind and each.grade is Grade.BLUNDER for each in advice.courses):
        marked = await _marked(hall, table, Action(Kind.TUTOR, asked.colour))
        return CubeHint(table=marked, advice=advice)
    return CubeHint(table=await asyncio.to_thread(table_view, table), advice=None)


@router.post("/objections")
def objections(attempt: Attempt) -> list[Reason]:
    """The rules that forbid a move; none if it is allowed."""
    position = Position.from_id(attempt.position, attempt.rules)
    lines = attempt.colour.lines(position._ruleset.in_lines(attempt.in_lines))
    draft = Draft.of(position, Roll(*attempt.roll), pairs(attempt.moves), lines)
    return [Reason.of(error) for error in draft.objections(attempt.source, attempt.target)]


def _play(table: Table, moves: Moves) -> Play:
    return Draft.of(table.game.position, table.roll, pairs(moves)).finished()


async def _marked(hall: Hall, table: Table, help_: Action) -> TableView:
    return await asyncio.to_thread(table_view, await hall.mark(table, help_))
