"""What the routes' requests share."""

import mimetypes
from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import Depends, Query, Response
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, ConfigDict, Field

from ...language import first_known, speaking, spoken_language
from ...rules.board import BAR, OFF
from ...rules.errors import IllegalPlayError, UnreadableError
from ...rules.id_finding import pasted_situation
from ...rules.roll import Roll
from ...rules.situation import Situation
from ...study.shelf import Shelf
from ..hall import Hall
from ..reviewer import Reviewer
from ..room import Room
from ..views.table import TableView, table_view
from ..visitors import Door, Visitor

Point = Annotated[int, Field(strict=True, ge=OFF, le=BAR)]
Die = Annotated[int, Field(strict=True, ge=1, le=6)]
Deep = Annotated[bool, Field(description="Judge the close choices by short rollouts.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Move(Request):
    """One checker moved by one die, from a point in the mover's own numbering."""

    source: Annotated[Point, Field(gt=OFF)]
    die: Die


Moves = Annotated[list[Move], Field(max_length=4)]


def pairs(moves: list[Move]) -> tuple[tuple[int, int], ...]:
    return tuple((move.source, move.die) for move in moves)


class Place(Request):
    """A position, by any ID."""

    id: str = Field(
        description="A Position ID, GNUbgID, XGID or OGID.", examples=["4HPwATDgc/ABMA"]
    )
    rules: str = "backgammon"
    roll: str | None = Field(default=None, description="Like `31`. Null leaves the dice to the ID.")
    cube: bool | None = Field(None, description="Whether it has one. Null leaves that to the ID.")

    def situation(self) -> Situation:
        try:
            situation = pasted_situation(self.id, self.rules, self.cube)
        except UnreadableError:  # a plus sign that was typed into an address arrives as a space
            situation = Situation.read(self.id.replace(" ", "+"), self.rules, self.cube)
        return situation if self.roll is None else situation.with_roll(Roll.parse(self.roll))

    def in_play(self) -> Situation:
        if (situation := self.situation()).position.outcome:
            raise IllegalPlayError("game_over")
        return situation


InLines = Annotated[bool | None, Query(description="How points are named. Null follows the rules.")]
Language = Annotated[str | None, Query(description="In place of the header Accept-Language.")]


def speaking_as_asked(language: str | None) -> AbstractContextManager[None]:
    return speaking(first_known([language]) if language else spoken_language())


def attachment(content: bytes, name: str) -> Response:
    """`name` must not hold users' text."""
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)


async def _reviewer(connection: HTTPConnection) -> Reviewer:
    reviewer: Reviewer = connection.state.reviewer
    return reviewer


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.state.hall
    return hall


async def _visitor(connection: HTTPConnection) -> Visitor:
    door: Door = connection.state.door
    return await door.visitor(connection)


TheHall = Annotated[Hall, Depends(_hall)]
TheReviewer = Annotated[Reviewer, Depends(_reviewer)]
TheVisitor = Annotated[Visitor, Depends(_visitor)]


async def _shelf(hall: TheHall, visitor: TheVisitor) -> Shelf:
    return Shelf(hall.database, visitor.known().owner)


TheShelf = Annotated[Shelf, Depends(_shelf)]


def seen(hall: Hall, room: Room, visitor: Visitor) -> TableView:
    return table_view(room, visitor, hall.uptime.now())
