"""Acting at a table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..series.actions import FORFEITS, Action, Kind
from ..series.autoplay import is_automatic
from ..series.errors import ConflictError
from ..store.errors import NotFoundError, StoreError
from ..store.seats import SeatRepository
from . import limits
from .core import Caller
from .errors import BusyError, ForbiddenError
from .rooms import Room


async def visit(caller: Caller, key: str, version: int | None = None) -> Room:
    """Return a table's room. The database is asked unless the room has that `version`."""
    room = caller.service.rooms.get(key)
    if not room or room.table.version != version:
        room = await caller.service.rooms.load(key)
    if not (room.table.setup.live or room.table.setup.owner == caller.owner):
        raise NotFoundError("no_such_game")  # another player's table must seem not to be there
    return room


@asynccontextmanager
async def attending(caller: Caller, room: Room) -> AsyncIterator[asyncio.Event]:
    """Be at a table. The event is set whenever there is news of it.

    Heartbeats take seconds to tell who is there. Where a start or a claim depends on it, a
    player's coming and going are stored at once.
    """
    rooms, player, key = caller.service.rooms, caller.player, room.table.setup.id
    was_missed = not room.table.games or any(c in room.away for c in caller.colours(room.table))
    try:
        with rooms.watching(room, player) as changed:
            if was_missed and room.table.setup.live and caller.colours(room.table):
                with suppress(TriktrakError):  # a heartbeat will make up for it
                    await rooms.mark_player(key, player, is_there=True)
            yield changed
    finally:
        if player not in room.watchers.values() and (waiting := _waits_to_begin(caller, room)):
            with suppress(TriktrakError):
                await rooms.mark_player(waiting, player, is_there=False)


def _waits_to_begin(caller: Caller, room: Room) -> str | None:
    """Return the ID of the table for whose first game a player is waiting in this room."""
    table = room.table
    if room.open_offer and room.open_offer.host == caller.player:
        return room.open_offer.id
    is_seated = table.setup.live and caller.colours(table)
    return table.setup.id if is_seated and not table.games else None


async def check_action(caller: Caller, key: str, version: int, action: Action) -> Room:
    """Return the room, if a caller who has seen this version of its table may now act so."""
    room = await visit(caller, key, version)
    table = room.table
    if not (own := caller.colours(table)) or action.colour not in (None, *own):
        raise ForbiddenError("not_your_seat")
    if version != table.version:
        raise ConflictError("stale")
    if not table.games:
        raise ConflictError("not_started")
    table.check_turn(action)
    if action.kind not in FORFEITS and is_automatic(table):
        raise ConflictError("out_of_turn")
    if table.is_out_of_time(caller.service.clock.uptime()):
        caller.service.rooms.resume(room)
        raise ConflictError("out_of_time")
    if caller.charge and action.kind not in FORFEITS:
        if table.version >= limits.ACTIONS_AT_A_TABLE:
            raise BusyError("table_too_long", limit=limits.ACTIONS_AT_A_TABLE)
        caller.charge(limits.BYTES_OF_AN_ACTION)
    return room


async def act(caller: Caller, key: str, version: int, action: Action) -> Room:
    """Make an action, and return once it is stored."""
    room = await check_action(caller, key, version, action)
    return await caller.service.rooms.save(room.table, action)


async def claim(caller: Caller, key: str, version: int, colour: Colour) -> Room:
    """Win the series against a player who has stayed away."""
    await caller.service.rooms.load_presences([key])
    room = await check_action(caller, key, version, Action(Kind.ABSENCE, colour))
    if not room.may_claim(colour):
        raise ConflictError("not_away")
    return await caller.service.rooms.save(room.table, Action(Kind.ABSENCE, colour.other))


def own_seat(caller: Caller, room: Room) -> Colour:
    """Return the caller's colour at a live table."""
    if not room.table.setup.live:
        raise ConflictError("not_live")
    if not (own := caller.colours(room.table)):
        raise ForbiddenError("not_your_seat")
    return own[0]


async def say(caller: Caller, key: str, phrase: str) -> None:
    room, service = await visit(caller, key), caller.service
    before = room.presences.get(colour := own_seat(caller, room))
    # Pages know a new phrase by its time, which must grow even while the uptime stands still.
    moment = max(service.clock.uptime(), ((before and before.said) or 0) + 1)
    await service.store.call(
        SeatRepository(service.store.database).say, key, colour, phrase, moment
    )
    await service.rooms.load_presences([key])


async def delete(caller: Caller, key: str) -> None:
    """Forget a series. A live one that is not over is forfeited first.

    Before its first game, a live table is deleted only by its host. A guest gives the seat back.
    """
    rooms = caller.service.rooms
    try:
        while (table := (await visit(caller, key)).table).setup.live and not table.is_over:
            with suppress(ConflictError):  # the other player has just acted
                if not table.games and table.setup.owner == caller.player:
                    if await close_invitation(caller, key):
                        return
                    if not (await visit(caller, key)).table.games:  # its row is damaged
                        break
                elif not (own := caller.colours(table)):
                    break
                elif table.games:
                    await rooms.save(table, Action(Kind.FORFEIT, own[0]))
                else:
                    await rooms.save(table, Action(Kind.STAND, own[0]))
                    return
    except StoreError as error:
        if error.code != "damaged_game":
            raise
    await caller.service.store.call(caller.series.delete, key)
    await _tell_watchers(caller, key)


async def close_invitation(caller: Caller, key: str) -> bool:
    """Delete a table for everybody, unless its first game has begun. Return whether it was."""
    is_closed = await caller.service.store.call(caller.series.close_invitation, key)
    await _tell_watchers(caller, key)
    return is_closed


async def _tell_watchers(caller: Caller, key: str) -> None:
    with suppress(NotFoundError):
        await caller.service.rooms.load(key)
