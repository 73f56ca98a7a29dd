"""Acting at a table, and looking back."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from ...rules.game import Colour
from ...series.actions import Action, Kind
from ...series.errors import ConflictError
from ...service.errors import ForbiddenError
from ...store.errors import NotFoundError
from ..hall import Hall
from ..room import Room
from ..views.table import DamagedView, GameView, ListingView, TableView, game_view, listing_view
from ..visitors import Visitor
from .common import Moves, Request, TheHall, TheVisitor, pairs, seen

router = APIRouter()

Phrase = Literal["hello", "good_luck", "well_played", "lucky", "one_moment", "good_game", "thanks"]


class Said(Request):
    phrase: Phrase


class Versioned(Request):
    version: int = Field(strict=True, description="Of the table, as the player last saw it.")


class Start(Versioned):
    kind: Literal["start"]


class Playing(Versioned):
    kind: Literal["play"]
    colour: Colour
    moves: Moves


class Resigning(Versioned):
    kind: Literal["resign"]
    colour: Colour
    points: int = Field(strict=True)


class Deciding(Versioned):
    kind: Literal[
        "roll",
        "double",
        "take",
        "pass",
        "beaver",
        "accept",
        "refuse",
        "undo",
        "finish",
        "forfeit",
        "claim",
    ]
    colour: Colour


Sent = Annotated[Start | Playing | Resigning | Deciding, Field(discriminator="kind")]


async def perform(hall: Hall, key: str, visitor: Visitor, sent: Sent) -> Room:
    if sent.kind == "claim":
        return await hall.claim(key, visitor, sent.version, sent.colour)
    action = Action(
        Kind(sent.kind),
        None if isinstance(sent, Start) else sent.colour,
        moves=pairs(sent.moves) if isinstance(sent, Playing) else (),
        points=sent.points if isinstance(sent, Resigning) else 0,
    )
    return await hall.act(key, visitor, sent.version, action)


@router.get("/tables/{key}")
async def read_table(key: str, hall: TheHall, visitor: TheVisitor) -> TableView:
    """The table as it stands. A WebSocket at `/api/tables/{key}/changes` sends each change."""
    return seen(hall, await hall.room(key, visitor), visitor)


@router.delete("/tables/{key}", status_code=204)
async def delete_table(key: str, hall: TheHall, visitor: TheVisitor) -> None:
    """Forget a series and all its games. A live one is forfeited, and the other player keeps it."""
    await hall.delete(key, visitor)


@router.post("/tables/{key}/actions")
async def act(key: str, sent: Sent, hall: TheHall, visitor: TheVisitor) -> TableView:
    """Stored before it is answered. The bot and forced plays follow by themselves."""
    return seen(hall, await perform(hall, key, visitor, sent), visitor)


@router.post("/tables/{key}/say", status_code=204)
async def say_a_phrase(key: str, said: Said, hall: TheHall, visitor: TheVisitor) -> None:
    room = await hall.room(key, visitor)
    await hall.say(room, own_seat(room, visitor), said.phrase)


def own_seat(room: Room, visitor: Visitor) -> Colour:
    if not room.table.setup.live:
        raise ConflictError("not_live")
    if not (own := visitor.colours(room.table)):
        raise ForbiddenError("not_your_seat")
    return own[0]


@router.get("/tables/{key}/games/{number}")
async def read_game(key: str, number: int, hall: TheHall, visitor: TheVisitor) -> GameView:
    """Any game of a series, counted from 1."""
    table = (await hall.room(key, visitor)).table
    if not 1 <= number <= len(table.games):
        raise NotFoundError("no_such_game")
    return game_view(table, number)


@router.get("/games")
def list_games(
    hall: TheHall,
    visitor: TheVisitor,
    only_open: bool = False,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> list[ListingView | DamagedView]:
    """The history, last played first. With `only_open`, the games that can be resumed."""
    return [*map(listing_view, hall.archive(visitor).games(only_open, offset, limit))]
