"""Opening a table, and sitting down at one."""

import secrets
from contextlib import suppress
from dataclasses import replace

from ..engine.levels import BEST_LEVEL
from ..rules.game import Colour
from ..series.actions import Action, Kind
from ..series.dice import Dice
from ..series.errors import ConflictError
from ..series.setup import Live, Seat, Setup, new_id
from ..series.table import Table
from ..store.series import LobbyTable
from . import limits, play
from .core import Caller
from .errors import BusyError, ForbiddenError
from .players import member_name
from .rooms import AWAY_AFTER, Room

_TABLES_IN_THE_LOBBY = 100


async def open_table(caller: Caller, setup: Setup) -> Room:
    """Store a new table as the caller's. Its first game begins unless it awaits its players."""
    await _check_limits(caller)
    table = Table(replace(setup, owner=caller.player if setup.live else caller.owner))
    return await caller.service.rooms.save(table, *[Action(Kind.START)] * (not setup.awaits_salt))


async def invite(caller: Caller, setup: Setup, live: Live | None) -> Room:
    """Open a table that shows the seal of its dice, and waits for its players to add to them."""
    seats = dict.fromkeys(Colour, Seat()) if live else setup.seats
    return await open_table(caller, replace(setup, seats=seats, live=live, awaits_salt=True))


async def _check_limits(caller: Caller) -> None:
    caller.require_secret()
    if caller.charge:
        unfinished, actions = await caller.service.store.call(caller.series.usage)
        if unfinished >= limits.UNFINISHED_TABLES:
            raise BusyError("too_many_tables", limit=limits.UNFINISHED_TABLES)
        if actions >= limits.STORED_ACTIONS:
            raise BusyError("player_stores_too_much")
        caller.charge(limits.BYTES_OF_A_TABLE)


async def join(caller: Caller, key: str, salt: str, name: str, colour: Colour | None) -> Room:
    """Take a seat, or any free one. For a player who has one already, nothing changes."""
    caller.require_secret()
    in_the_club = await caller.service.store.call(member_name, caller)
    name = in_the_club or Seat(name).name
    for _ in Colour:  # the other player may be joining at the same moment
        room = await play.visit(caller, key)
        table, live, free = room.table, room.table.setup.live, room.table.free_seats
        if table.holders and caller.colours(table):
            return room
        if live and live.guests and caller.player not in live.guests:
            raise ForbiddenError("not_your_seat")
        if live and caller.player != table.setup.owner:
            await _check_limits(caller)
        if caller.charge and table.version >= limits.ACTIONS_AT_A_TABLE:  # by coming and going
            raise BusyError("table_too_long", limit=limits.ACTIONS_AT_A_TABLE)
        seat = colour or (secrets.choice(free) if free else None)
        joining = Action(Kind.JOIN, seat, name=name, salt=salt, player=caller.player)
        start = [] if table.after(joining).free_seats or room.away else [Action(Kind.START)]
        with suppress(ConflictError):
            return await caller.service.rooms.save(table, joining, *start)
    raise ConflictError("seat_taken")


async def rematch(caller: Caller, key: str) -> Room:
    """Return an invitation on the same terms, for the same two players. Both get the same one."""
    room, call = await play.visit(caller, key), caller.service.store.call
    play.own_seat(caller, room)
    setup = _finished(room)
    assert setup.live
    if not (agreed := await call(caller.series.rematch, key)):
        live = replace(setup.live, guests=tuple(room.table.holders.values()), follows=key)
        await invite(caller, setup := replace(setup, id=new_id(), dice=Dice.from_seed(None)), live)
        agreed = await call(caller.series.rematch, key, setup.id) or setup.id
        if agreed != setup.id:  # the other player was quicker
            await play.delete(caller, setup.id)
    await play.say(caller, key, "rematch")
    return await play.visit(caller, agreed)


async def call_off_rematch(caller: Caller, key: str) -> None:
    """Decline a rematch, or withdraw one's own offer. If there is none, nothing changes."""
    room = await play.visit(caller, key)
    play.own_seat(caller, room)
    if not (offer := room.rematch):
        return
    if await play.close_invitation(caller, offer.id):
        await play.say(caller, key, "withdrawn" if offer.host == caller.player else "declined")
    elif (await play.visit(caller, key)).rematch == offer._replace(is_agreed=True):
        raise ConflictError("rematch_begun")


async def swap_dice(caller: Caller, key: str) -> Room:
    """Open a table with the same dice, from the other side. The bot replaces a live opponent."""
    room = await play.visit(caller, key)
    setup = _finished(room)
    seats = {colour.other: seat for colour, seat in setup.seats.items()}
    if setup.live:
        seats[play.own_seat(caller, room)] = Seat(level=BEST_LEVEL)
    again = replace(setup, id=new_id(), seats=seats, live=None, awaits_salt=False)
    return await open_table(caller, replace(again, dice=Dice(setup.dice.key), is_repeat=True))


def _finished(room: Room) -> Setup:
    if not room.table.is_over:
        raise ConflictError("series_in_progress")
    return room.table.setup


def lobby(caller: Caller) -> list[LobbyTable]:
    """List the public tables at which a player is sitting, open slow ones, and one's own."""
    since = caller.service.clock.uptime() - AWAY_AFTER
    return [
        table
        for table in caller.series.lobby(since, _TABLES_IN_THE_LOBBY)
        if table.has_begun or table.seat or not (table.setup.live and table.setup.live.guests)
    ]
