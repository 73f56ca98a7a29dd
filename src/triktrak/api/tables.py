"""Acting at a table, and looking back at its games."""

from typing import Annotated, Literal

from pydantic import Field

from ..rules.game import Colour
from ..series.actions import Action, Kind
from ..service import play
from ..service.core import Caller
from ..service.rooms import Room
from ..store.errors import NotFoundError
from .requests import Die, Moves, Paging, Request, pairs
from .routing import Routes
from .views.table import (
    DamagedView,
    GameView,
    ListingView,
    TableView,
    game_view,
    listing_view,
    table_view,
)

route = Routes()

Phrase = Literal["hello", "good_luck", "well_played", "lucky", "one_moment", "good_game", "thanks"]


class PhraseRequest(Request):
    phrase: Phrase


class Versioned(Request):
    version: int = Field(strict=True, description="Of the table, as the player last saw it.")


class PlayerRequest(Versioned):
    colour: Colour


class StartAction(Versioned):
    kind: Literal["start"]


class PlayAction(PlayerRequest):
    kind: Literal["play"]
    moves: Moves


class ResignAction(PlayerRequest):
    kind: Literal["resign"]
    points: int = Field(strict=True)


class ThrowAction(PlayerRequest):
    """With one's own dice: the roll of the awaited colour, even if that is the bot's."""

    kind: Literal["throw"]
    dice: tuple[Die, Die] = Field(description="In an opening throw, White's die comes first.")


CubeKind = Literal["roll", "double", "take", "pass", "beaver"]


class PlainAction(PlayerRequest):
    kind: Literal[CubeKind, "accept", "refuse", "undo", "finish", "forfeit", "claim"]


AnyAction = Annotated[
    StartAction | PlayAction | ResignAction | ThrowAction | PlainAction, Field(discriminator="kind")
]


class HistoryQuery(Paging):
    only_open: bool = False
    only_last: bool = Field(False, description="Only the latest game of each series.")


async def perform(caller: Caller, key: str, sent: AnyAction) -> Room:
    if sent.kind == "claim":
        return await play.claim(caller, key, sent.version, sent.colour)
    action = Action(
        Kind(sent.kind),
        None if isinstance(sent, StartAction) else sent.colour,
        moves=pairs(sent.moves) if isinstance(sent, PlayAction) else (),
        points=sent.points if isinstance(sent, ResignAction) else 0,
        dice=sent.dice if isinstance(sent, ThrowAction) else None,
    )
    return await play.act(caller, key, sent.version, action)


@route("GET", "/tables/{key}")
async def read_table(caller: Caller, key: str) -> TableView:
    """The table as it stands. A WebSocket at `/api/tables/{key}/changes` sends each change."""
    return table_view(caller, await play.visit(caller, key))


@route("DELETE", "/tables/{key}")
async def delete_table(caller: Caller, key: str) -> None:
    """Forget a series and all its games. A live one is forfeited, and the other player keeps it.

    Before its first game, a live table is deleted only by its host. A guest gives the seat back.
    """
    await play.delete(caller, key)


@route("POST", "/tables/{key}/actions")
async def act(caller: Caller, key: str, sent: AnyAction) -> TableView:
    """The action is stored before it is answered. The bot and forced plays follow by themselves."""
    return table_view(caller, await perform(caller, key, sent))


@route("POST", "/tables/{key}/say")
async def say_a_phrase(caller: Caller, key: str, said: PhraseRequest) -> None:
    await play.say(caller, key, said.phrase)


@route("GET", "/tables/{key}/games/{number}")
async def read_game(caller: Caller, key: str, number: int) -> GameView:
    """Any game of a series, counted from 1."""
    table = (await play.visit(caller, key)).table
    if not 1 <= number <= len(table.games):
        raise NotFoundError("no_such_game")
    return game_view(table, number)


@route("GET", "/games")
def list_games(caller: Caller, query: HistoryQuery) -> list[ListingView | DamagedView]:
    """The history, last played first. With `only_open`, the games that can be resumed."""
    found = caller.series.games(query.only_open, query.offset, query.limit, query.only_last)
    return [*map(listing_view, found)]
