"""The tables in play: storing their actions, moving their bots, and telling who watches."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..series.actions import FORFEITS, Action, Kind
from ..series.archive import Archive, growth_of
from ..series.autoplay import automatic_action, is_automatic
from ..series.errors import ConflictError
from ..series.table import Table
from ..service.errors import BusyError, ForbiddenError
from ..store import seat_rows
from ..store.database import Database
from ..store.errors import NotFoundError, StoreError
from . import limits
from .engine_queue import EngineQueue, Urgency
from .room import Room, Sighting
from .scribe import Scribe
from .thinker import RemoteEngine
from .uptime import Uptime
from .visitors import Visitor

_UNWATCHED_ROOMS = 256

Answer = TypeVar("Answer")


class Hall:
    """The database decides. What is remembered here only saves reading and replaying a log."""

    def __init__(self, database: Database) -> None:
        self.database, self.uptime = database, Uptime(database)
        self.engine, self.queue = RemoteEngine(), EngineQueue()
        # A question at the deep level takes seconds, for which no bot should have to wait.
        self.deep_engine, self.deep_queue = RemoteEngine(is_lazy=True), EngineQueue()
        self.rooms: dict[str, Room] = {}
        self._unwatched: OrderedDict[str, None] = OrderedDict()
        self._scribe, self._sockets = Scribe(database), 0
        self._stored = limits.Allowances(limits.STORED_BY_AN_ADDRESS, "address_stores_too_much")

    def charge(self, visitor: Visitor, size: int = limits.BYTES_OF_AN_ACTION) -> None:
        """Raise unless the visitor's address may store so many more bytes."""
        if visitor.address is not None and visitor.address not in limits.LOOPBACK:
            self._stored.spend(visitor.address, size)

    def archive(self, visitor: Visitor) -> Archive:
        return Archive(self.database, visitor.owner, visitor.holder)

    async def room(self, key: str, visitor: Visitor) -> Room:
        """A table as it now stands, whoever changed it."""
        room = await self.refresh(key)
        visitor.check_access(room.table)
        return room

    async def refresh(self, key: str) -> Room:
        known = self.rooms[key].table if key in self.rooms else None
        try:
            table = await asyncio.to_thread(Archive(self.database).load, key, known)
        except NotFoundError as error:
            self._close_room(key, error)
            raise
        if table.setup.live:
            self._remember(table)
            await self.read_seats([key])
        return self._remember(table)  # perhaps again: an unwatched room can go during that wait

    async def catch_up(self, keys: Collection[str]) -> None:
        """Bring many rooms up to date at once. Their watchers are told of any trouble."""
        known = {key: self.rooms[key].table for key in keys if key in self.rooms}
        found = await asyncio.to_thread(Archive(self.database).catch_up, known)
        # With no new action, the news is of what a player has said.
        quiet = [key for key, table in found.items() if table is known[key] or not known[key].games]
        for key, table in found.items():
            try:
                if table:
                    self._remember(table)
                else:
                    await self.refresh(key)
            except TriktrakError as error:
                if room := self.rooms.get(key):
                    room.set_trouble(error)
        if quiet:
            await self.read_seats(quiet)

    async def read_seats(self, keys: Collection[str]) -> None:
        for key, colour, *sighting in await asyncio.to_thread(seat_rows.read, self.database, keys):
            if room := self.rooms.get(key):
                room.sight(Colour(colour), Sighting(*sighting))
        now = self.uptime.now()
        for room in filter(None, map(self.rooms.get, keys)):
            room.note_absences(now)

    async def room_for(self, key: str, visitor: Visitor, version: int, action: Action) -> Room:
        """The room, if this visitor, who has seen this version, may now act in it."""
        room = self.rooms.get(key)
        if not room or room.table.version != version:
            room = await self.refresh(key)
        table = visitor.check_access(room.table)
        if not (own := visitor.colours(table)) or action.colour not in (None, *own):
            raise ForbiddenError("not_your_seat")
        if version != table.version:
            raise ConflictError("stale")
        if not table.games:
            raise ConflictError("not_started")
        table.check_turn(action)
        if action.kind not in FORFEITS and is_automatic(table):
            raise ConflictError("out_of_turn")
        if table.is_out_of_time(self.uptime.now()):
            self.drive(room)
            raise ConflictError("out_of_time")
        if visitor.address is not None and action.kind not in FORFEITS:
            if table.version >= limits.ACTIONS_AT_A_TABLE:
                raise BusyError("table_too_long", limit=limits.ACTIONS_AT_A_TABLE)
            self.charge(visitor)
        return room

    async def act(self, key: str, visitor: Visitor, version: int, action: Action) -> Room:
        room = await self.room_for(key, visitor, version, action)
        return await self.store(room.table, action)

    async def claim(self, key: str, visitor: Visitor, version: int, colour: Colour) -> Room:
        """Win the series against a player who has stayed away."""
        await self.read_seats([key])
        room = await self.room_for(key, visitor, version, Action(Kind.ABSENCE, colour))
        if room.table.awaited is colour or not room.away.get(colour.other):
            raise ConflictError("not_away")
        return await self.store(room.table, Action(Kind.ABSENCE, colour.other))

    async def say(self, room: Room, colour: Colour, phrase: str) -> None:
        key, said = room.table.setup.id, room.sightings.get(colour, Sighting(0, None, 0)).said
        moment = max(self.uptime.now(), (said or 0) + 1)
        await asyncio.to_thread(seat_rows.say, self.database, key, colour.value, phrase, moment)
        await self.read_seats([key])

    async def store(self, table: Table, *actions: Action) -> Room:
        if table.setup.live:
            actions = tuple(replace(action, at=self.uptime.now()) for action in actions)
        for action in actions:
            table = table.after(action)
        await self._scribe.write(growth_of(table, actions))
        room = self._remember(table)
        room.set_trouble(None)
        return room

    async def think(
        self, urgency: Urgency, job: Callable[[RemoteEngine], Answer], deep: bool = False
    ) -> Answer:
        queue, engine = (self.deep_queue, self.deep_engine) if deep else (self.queue, self.engine)
        return await queue.run(urgency, lambda: job(engine))

    async def apply(
        self, job: Callable[..., Answer], *arguments: object, deep: bool = False
    ) -> Answer:
        """Call one of `jobs` with the engine, once no table needs it."""
        return await self.think(Urgency.STUDY, lambda engine: engine.apply(job, *arguments), deep)

    def is_warm(self, table: Table) -> bool:
        """Whether the engine is ready for a table, or is not needed there."""
        live = table.setup.live
        return (
            not table.games
            or bool(live and not live.hints)
            or self.engine.is_ready(table.game.rules)
        )

    async def delete(self, key: str, visitor: Visitor) -> None:
        try:
            await self._leave(key, visitor)
        except StoreError as error:
            if error.code != "damaged_game":
                raise
        await asyncio.to_thread(self.archive(visitor).delete, key)
        with suppress(NotFoundError):
            await self.refresh(key)

    async def _leave(self, key: str, visitor: Visitor) -> None:
        while (table := (await self.room(key, visitor)).table).games and not table.is_over:
            if not (table.setup.live and (own := visitor.colours(table))):
                return
            with suppress(ConflictError):  # the other player has just acted
                await self.store(table, Action(Kind.FORFEIT, own[0]))

    @contextmanager
    def watching(self, room: Room, visitor: Visitor) -> Iterator[asyncio.Event]:
        """An event that is set whenever there is news of the table."""
        if self._sockets >= limits.SOCKETS:
            raise BusyError("server_busy")
        changed, key = asyncio.Event(), room.table.setup.id
        self._sockets += 1
        self._unwatched.pop(key, None)
        room.watchers[changed] = visitor.holder
        room.note_absences(self.uptime.now())
        self.drive(room)
        try:
            yield changed
        finally:
            self._sockets -= 1
            del room.watchers[changed]
            self._note_use(key)

    async def close(self) -> None:
        drivers = [room.driver for room in self.rooms.values() if room.driver]
        for driver in drivers:
            driver.cancel()
        await asyncio.gather(*drivers, return_exceptions=True)
        self.queue.close()
        self.engine.close()
        self.deep_queue.close()
        self.deep_engine.close()
        await self._scribe.close()

    def drive(self, room: Room) -> None:
        """Set going whatever needs no person."""
        if not room.driver and self._is_due(room):
            room.driver = asyncio.create_task(self._drive(room))

    def _is_due(self, room: Room) -> bool:
        table, now = room.table, self.uptime.now()
        if not table.games:
            room.note_absences(now)
            return room.may_begin
        return is_automatic(table) or table.is_out_of_time(now)

    async def _drive(self, room: Room) -> None:
        try:
            while self._is_due(room):
                table = room.table
                if await self.store(table, await self._next_action(table)) is not room:
                    break
        except ConflictError:
            pass  # another process was quicker, and the next round will show it
        except TriktrakError as error:
            room.set_trouble(error)
        finally:
            room.driver = None

    async def _next_action(self, table: Table) -> Action:
        if not table.games:
            return Action(Kind.START)
        if not is_automatic(table):
            return Action(Kind.TIMEOUT, table.awaited)
        if table.forced_play:
            return automatic_action(table, lambda: self.engine)
        return await self.think(Urgency.MOVE, lambda it: automatic_action(table, lambda: it))

    def _remember(self, table: Table) -> Room:
        key = table.setup.id
        room = self.rooms.get(key) or self.rooms.setdefault(key, Room(table))
        if room.table.version < table.version:
            room.table = table
            room.note_absences(self.uptime.now())
            room.announce()
        self._note_use(key)
        self.drive(room)
        return room

    def _note_use(self, key: str) -> None:
        if key in self.rooms and not self.rooms[key].watchers:
            self._unwatched[key] = None
            self._unwatched.move_to_end(key)
            if len(self._unwatched) > _UNWATCHED_ROOMS:
                del self.rooms[self._unwatched.popitem(last=False)[0]]

    def _close_room(self, key: str, reason: TriktrakError) -> None:
        self._unwatched.pop(key, None)
        if room := self.rooms.pop(key, None):
            room.set_trouble(reason)
