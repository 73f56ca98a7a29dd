"""Making a table, acting at it, and looking back."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field, StrictBool

from ...rules.errors import NotFoundError
from ...rules.game import Colour
from ...rules.variants import find_ruleset
from ...table.actions import Action, Kind
from ...table.dice import Dice
from ...table.setup import LONGEST_SERIES, USUAL_LEVEL, USUAL_RULES, Seat, Setup, agreed_cube
from ..views.table import GameView, ListingView, TableView, game_view, listing_view, table_view
from .common import Moves, Place, Request, TheHall, pairs

router = APIRouter()

Length = Annotated[int, Field(strict=True, ge=1, le=LONGEST_SERIES)]


class NewSeat(Request):
    """A bot if it has a level."""

    name: str = ""
    level: str | None = None


class NewSeats(Request):
    white: NewSeat = NewSeat()
    black: NewSeat = NewSeat(level=USUAL_LEVEL)


class NewTable(Request):
    """With neither limit, the players may always have another game."""

    rules: str = USUAL_RULES
    seats: NewSeats = NewSeats()
    to_points: Length | None = None
    to_games: Length | None = None
    cube: StrictBool | None = Field(None, description="Null follows the rules.")
    jacoby: StrictBool = False
    beavers: StrictBool = False
    start: str | None = Field(None, description="An ID to play on from, with its cube and score.")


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
    kind: Literal["roll", "double", "take", "pass", "beaver", "accept", "refuse", "undo", "finish"]
    colour: Colour


@router.post("/tables", status_code=201)
async def open_table(new: NewTable, hall: TheHall) -> TableView:
    """Seat the players and begin the first game."""
    seats = {Colour(colour): Seat(seat.name, seat.level) for colour, seat in new.seats}
    rules = find_ruleset(new.rules)
    cube = agreed_cube(rules, new.cube, new.jacoby, new.beavers)
    if new.start is None:
        setup = Setup(rules, seats, Dice.from_seed(None), new.to_points, new.to_games, cube)
    else:
        start = Place(id=new.start, rules=new.rules, cube=new.cube).in_play()
        setup = Setup.playing_on(start, seats, Dice.from_seed(None))
    return await asyncio.to_thread(table_view, await hall.open(setup))


@router.get("/tables/{key}")
async def read_table(key: str, hall: TheHall) -> TableView:
    """The table as it stands. A WebSocket at `/api/tables/{key}/changes` sends each change."""
    return await asyncio.to_thread(table_view, await hall.table(key))


@router.delete("/tables/{key}", status_code=204)
async def delete_table(key: str, hall: TheHall) -> None:
    """Forget a series and all its games."""
    await hall.delete(key)


@router.post("/tables/{key}/actions")
async def act(
    key: str,
    sent: Annotated[Start | Playing | Resigning | Deciding, Field(discriminator="kind")],
    hall: TheHall,
) -> TableView:
    """Stored before it is answered. The bot and forced plays follow by themselves."""
    action = Action(
        Kind(sent.kind),
        None if isinstance(sent, Start) else sent.colour,
        moves=pairs(sent.moves) if isinstance(sent, Playing) else (),
        points=sent.points if isinstance(sent, Resigning) else 0,
    )
    return await asyncio.to_thread(table_view, await hall.act(key, sent.version, action))


@router.get("/tables/{key}/games/{number}")
async def read_game(key: str, number: int, hall: TheHall) -> GameView:
    """Any game of a series, counted from 1."""
    table = await hall.table(key)
    if not 1 <= number <= len(table.games):
        raise NotFoundError("no_such_game")
    return await asyncio.to_thread(game_view, table, number)


@router.get("/games")
def list_games(
    hall: TheHall,
    only_open: bool = False,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> list[ListingView]:
    """The history, last played first. With `only_open`, the games that can be resumed."""
    return [listing_view(listing) for listing in hall.archive.games(only_open, offset, limit)]
