"""Making a table, and sitting down at one."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from ...engine.levels import BEST_LEVEL
from ...rules.cube import Cube
from ...rules.game import Colour
from ...rules.variants import find_ruleset
from ...series.actions import Action, Kind
from ...series.clock import Pace
from ...series.dice import Dice
from ...series.errors import ConflictError
from ...series.setup import (
    LONGEST_SERIES,
    MOST_AUTOMATIC_DOUBLES,
    USUAL_LEVEL,
    USUAL_RULES,
    Live,
    Seat,
    Setup,
    agreed_cube,
    new_id,
)
from ...series.table import Table
from ...service.errors import BusyError, ForbiddenError
from ...store import rows
from ...store.names import LOCAL_PLAYER
from .. import limits
from ..hall import Hall
from ..room import AWAY_AFTER, Room
from ..views.table import InvitationView, SetupView, TableView, invitation_view, setup_view
from ..visitors import Visitor
from .common import Place, Request, TheHall, TheVisitor, seen
from .tables import own_seat

router = APIRouter()

Length = Annotated[int, Field(strict=True, ge=1, le=LONGEST_SERIES)]
_TABLES_IN_THE_LOBBY = 100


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
    raccoons: StrictBool = Field(True, description="Whether a beaver may be answered in kind.")
    automatic_doubles: int = Field(
        0, strict=True, ge=0, le=MOST_AUTOMATIC_DOUBLES, description="The most in a game."
    )
    cube_limit: int | None = Field(None, strict=True)
    start: str | None = Field(None, description="An ID to play on from, with its cube and score.")

    def setup(self, visitor: Visitor) -> Setup:
        seats = {Colour(colour): Seat(seat.name, seat.level) for colour, seat in self.seats}
        rules, dice = find_ruleset(self.rules), Dice.from_seed(None)
        if self.start is None:
            options = Cube(1, "centre", self.jacoby, self.beavers, self.cube_limit, self.raccoons)
            cube = agreed_cube(rules, self.cube, options, self.automatic_doubles)
            terms = self.to_points, self.to_games, cube
            setup = Setup(rules, seats, dice, *terms, automatic_doubles=self.automatic_doubles)
        else:
            start = Place(id=self.start, rules=self.rules, cube=self.cube).in_play()
            setup = Setup.playing_on(start, seats, dice, rules)
        return replace(setup, owner=visitor.owner)


class NewLive(Request):
    clock: Pace | None = None
    hints: StrictBool = Field(False, description="Whoever joins agrees to this.")
    is_public: StrictBool = False


class NewInvitation(NewTable):
    live: NewLive | None = Field(None, description="For two screens. The seats are then ignored.")


class Joining(Request):
    salt: str = Field(pattern="^[0-9a-f]{16,64}$", description="Chosen after seeing the seal.")
    name: str = ""
    colour: Colour | None = Field(None, description="Null takes any seat that is free.")


class PostedView(BaseModel):
    id: str
    setup: SetupView
    has_begun: bool


async def _open(hall: Hall, visitor: Visitor, setup: Setup) -> Room:
    await _check_count(hall, visitor)
    return await hall.store(Table(setup), *[Action(Kind.START)] * (not setup.awaits_salt))


async def _check_count(hall: Hall, visitor: Visitor) -> None:
    if visitor.known().owner != LOCAL_PLAYER:
        player = visitor.owner, visitor.holder
        count = await asyncio.to_thread(rows.count_unfinished, hall.database, *player)
        if count >= limits.UNFINISHED_TABLES:
            raise BusyError("too_many_tables", limit=limits.UNFINISHED_TABLES)
        stored = await asyncio.to_thread(rows.count_actions, hall.database, *player)
        if stored >= limits.STORED_ACTIONS:
            raise BusyError("player_stores_too_much")
        hall.charge(visitor, limits.BYTES_OF_A_TABLE)


@router.post("/tables", status_code=201)
async def open_table(new: NewTable, hall: TheHall, visitor: TheVisitor) -> TableView:
    """Seat the players and begin at once. To add to the dice first, make an invitation."""
    return seen(hall, await _open(hall, visitor, new.setup(visitor)), visitor)


@router.post("/invitations", status_code=201)
async def invite(new: NewInvitation, hall: TheHall, visitor: TheVisitor) -> InvitationView:
    """Make a table and seal its dice. The first game begins once its players are all there."""
    setup = replace(new.setup(visitor), awaits_salt=True)
    if new.live:
        seats = dict.fromkeys(Colour, Seat())
        setup = replace(setup, seats=seats, owner=visitor.holder, live=Live(**dict(new.live)))
    return invitation_view((await _open(hall, visitor, setup)).table, visitor)


@router.get("/invitations/{key}")
async def read_invitation(key: str, hall: TheHall, visitor: TheVisitor) -> InvitationView:
    return invitation_view((await hall.room(key, visitor)).table, visitor)


@router.post("/invitations/{key}/join")
async def join(key: str, sent: Joining, hall: TheHall, visitor: TheVisitor) -> InvitationView:
    """Take a seat. For a player who has one, it changes nothing."""
    name = Seat(sent.name).name
    for _ in Colour:  # the other player may be joining at the same moment
        room = await hall.room(key, visitor.known())
        table = room.table
        live, free = table.setup.live, table.free_seats
        if table.holders and visitor.colours(table):
            return invitation_view(table, visitor)
        if live and live.guests and visitor.holder not in live.guests:
            raise ForbiddenError("not_your_seat")
        if live and visitor.holder != table.setup.owner:
            await _check_count(hall, visitor)
        colour = sent.colour or (secrets.choice(free) if free else None)
        joining = Action(Kind.JOIN, colour, name=name, salt=sent.salt, player=visitor.holder)
        start = [] if table.after(joining).free_seats or room.away else [Action(Kind.START)]
        with suppress(ConflictError):
            return invitation_view((await hall.store(table, joining, *start)).table, visitor)
    raise ConflictError("seat_taken")


@router.post("/tables/{key}/rematch")
async def rematch(key: str, hall: TheHall, visitor: TheVisitor) -> InvitationView:
    """An invitation on the same terms, for the same two players. Both get the same one."""
    room = await hall.room(key, visitor)
    colour, setup = own_seat(room, visitor), _finished(room)
    assert setup.live
    if not (sequel := await asyncio.to_thread(rows.sequel, hall.database, key)):
        live = replace(setup.live, guests=tuple(room.table.holders.values()))
        seats, dice = dict.fromkeys(Colour, Seat()), Dice.from_seed(None)
        setup = replace(setup, id=new_id(), seats=seats, dice=dice, owner=visitor.holder, live=live)
        await _open(hall, visitor, setup)
        sequel = await asyncio.to_thread(rows.sequel, hall.database, key, setup.id) or setup.id
        if sequel != setup.id:  # the other player was quicker
            await hall.delete(setup.id, visitor)
    await hall.say(room, colour, "rematch")
    return invitation_view((await hall.room(sequel, visitor)).table, visitor)


@router.post("/tables/{key}/swapped", status_code=201)
async def swap_dice(key: str, hall: TheHall, visitor: TheVisitor) -> TableView:
    """The same dice again, from the other side. A live opponent's place is taken by the bot."""
    room = await hall.room(key, visitor)
    setup = _finished(room)
    seats = {colour.other: seat for colour, seat in setup.seats.items()}
    if setup.live:
        seats[own_seat(room, visitor)] = Seat(level=BEST_LEVEL)
    terms = setup.to_points, setup.to_games, setup.cube
    again = Setup(setup.rules, seats, Dice(setup.dice.key), *terms, start=setup.start)
    again = replace(
        again, owner=visitor.owner, is_repeat=True, automatic_doubles=setup.automatic_doubles
    )
    return seen(hall, await _open(hall, visitor, again), visitor)


def _finished(room: Room) -> Setup:
    if not room.table.is_over:
        raise ConflictError("series_in_progress")
    return room.table.setup


@router.get("/lobby")
def read_lobby(hall: TheHall, visitor: TheVisitor) -> list[PostedView]:
    """Public tables at which a player is sitting, and one's own that wait for an opponent."""
    posted = hall.archive(visitor).lobby(hall.uptime.now() - AWAY_AFTER, _TABLES_IN_THE_LOBBY)
    return [
        PostedView(id=setup.id, setup=setup_view(setup, seat), has_begun=has_begun)
        for setup, seat, has_begun in posted
        if has_begun or seat or not (setup.live and setup.live.guests)
    ]
