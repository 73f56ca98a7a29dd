"""What the routes' requests share."""

from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, ConfigDict, Field

from ...rules.board import BAR, OFF
from ..hall import Hall

Point = Annotated[int, Field(strict=True, ge=OFF, le=BAR)]
Die = Annotated[int, Field(strict=True, ge=1, le=6)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Move(Request):
    """One checker moved by one die, from a point in the mover's own numbering."""

    source: Annotated[Point, Field(gt=OFF)]
    die: Die


Moves = Annotated[list[Move], Field(max_length=4)]


def pairs(moves: list[Move]) -> tuple[tuple[int, int], ...]:
    return tuple((move.source, move.die) for move in moves)


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]
