"""Hints, the check for a blunder, and why a move is not allowed."""

from pydantic import BaseModel, Field

from ..rules.draft import Draft
from ..rules.game import Colour
from ..rules.internal import ruleset_of
from ..rules.numbering import opponents_numbers, point_names
from ..rules.position import Position
from ..rules.roll import Roll
from ..series.actions import Action, Kind
from ..service import tutor
from ..service.core import Caller
from .errors import Reason
from .requests import Deep, Die, Moves, Point, Request, pairs
from .routing import Routes
from .tables import CubeKind, PlayerRequest
from .views.advice import JudgedCube, JudgedPlay, judged_cube, judged_plays
from .views.table import TableView, table_view

route = Routes()

_HINTS_SHOWN = 4


class CubeHintRequest(PlayerRequest):
    deep: Deep = False


class HintRequest(CubeHintRequest):
    moves: Moves | None = Field(None, description="A whole play, to be listed among the best.")
    in_lines: bool = False


class CheckRequest(PlayerRequest):
    moves: Moves
    in_lines: bool = False


class CubeCheckRequest(PlayerRequest):
    kind: CubeKind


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
    viewer: Colour | None = Field(
        default=None, description="Whose numbers to use, if not the mover's."
    )


@route("POST", "/tables/{key}/hint")
async def hint(caller: Caller, key: str, asked: HintRequest) -> Hint:
    """The best plays. The game is marked as played with help."""
    moves = None if asked.moves is None else pairs(asked.moves)
    advice = await tutor.hint(
        caller, key, asked.version, asked.colour, moves, asked.deep, _HINTS_SHOWN
    )
    plays = judged_plays(advice, asked.colour, asked.in_lines)
    return Hint(table=table_view(caller, advice.room), plays=plays)


@route("POST", "/tables/{key}/check")
async def check(caller: Caller, key: str, asked: CheckRequest) -> Verdict:
    """Judge a play without making it. Finding a blunder marks the game as played with help."""
    advice = await tutor.check_play(caller, key, asked.version, asked.colour, pairs(asked.moves))
    blunder = next(iter(judged_plays(advice, asked.colour, asked.in_lines)), None)
    return Verdict(table=table_view(caller, advice.room), blunder=blunder)


@route("POST", "/tables/{key}/cube-hint")
async def cube_hint(caller: Caller, key: str, asked: CubeHintRequest) -> CubeHint:
    """The courses of a cube decision. The game is marked as played with help."""
    advice = await tutor.cube_hint(caller, key, asked.version, asked.colour, asked.deep)
    return CubeHint(table=table_view(caller, advice.room), advice=judged_cube(advice))


@route("POST", "/tables/{key}/cube-check")
async def cube_check(caller: Caller, key: str, asked: CubeCheckRequest) -> CubeHint:
    """Judge a course without taking it. Only a blunder gets advice, and marks the game."""
    advice = await tutor.check_cube(
        caller, key, asked.version, Action(Kind(asked.kind), asked.colour)
    )
    return CubeHint(table=table_view(caller, advice.room), advice=judged_cube(advice))


@route("POST", "/objections")
def objections(attempt: Attempt) -> list[Reason]:
    """The rules that forbid a move; none if it is allowed."""
    position = Position.from_id(attempt.position, attempt.rules)
    rules = ruleset_of(position)
    lines = attempt.colour.lines(rules.in_lines(attempt.in_lines))
    is_from_across = not lines and attempt.viewer is attempt.colour.other
    names = opponents_numbers(rules.facing) if is_from_across else point_names(lines)
    draft = Draft.of(position, Roll(*attempt.roll), pairs(attempt.moves), names)
    return [*map(Reason.of, draft.objections(attempt.source, attempt.target))]
