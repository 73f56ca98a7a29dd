"""The tables in play: their latest state, who watches them, and what happens there by itself."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..series.actions import Action, Kind
from ..series.autoplay import automatic_job, is_automatic
from ..series.errors import ConflictError
from ..series.table import Table
from ..series.waiting import starts_by_itself
from ..store.errors import NotFoundError
from ..store.seats import Presence, Rematch, SeatRepository
from ..store.series import SeriesRepository
from ..store.store import Store
from . import limits
from .clock import Clock
from .errors import BusyError
from .pool import Pool, Priority

# In milliseconds since a player was last seen. A claim must wait as long after any action too.
AWAY_AFTER, CLAIM_AFTER = 15_000, 120_000
_UNWATCHED_ROOMS = 256


@dataclass(eq=False)
class Room:
    """A table in memory, with what is known of it that is not in its log."""

    table: Table
    watchers: dict[asyncio.Event, str] = field(default_factory=dict)  # with the player of each
    presences: dict[Colour, Presence] = field(default_factory=dict)
    away: dict[Colour, bool] = field(default_factory=dict)  # True once the series may be claimed
    rematch: Rematch | None = None
    error: TriktrakError | None = None  # why it cannot be read, or cannot go on by itself
    engine_is_ready: bool = False
    autoplay: asyncio.Task[None] | None = None

    def is_watched_by(self, colour: Colour) -> bool:
        return self.table.holders.get(colour) in self.watchers.values()

    def may_claim(self, colour: Colour) -> bool:
        """Tell whether a player's opponent has been away long enough, whoever is to act."""
        return self.away.get(colour.other, False) and not self.table.is_over

    @property
    def open_offer(self) -> Rematch | None:
        """The rematch, while it waits for an answer."""
        return self.rematch if self.rematch and not self.rematch.is_agreed else None

    def notify(self) -> None:
        for changed in self.watchers:
            changed.set()

    def set_error(self, error: TriktrakError | None) -> None:
        if (error and error.code) != (self.error and self.error.code):
            self.error = error
            self.notify()

    def note_absences(self, now: int) -> None:
        if self.table.setup.is_slow:
            return
        acted = self.table.last.at if self.table.last else 0
        away = {
            colour: now - max(seen, acted) >= CLAIM_AFTER
            for colour, (seen, *_) in self.presences.items()
            if now - seen >= AWAY_AFTER and not self.is_watched_by(colour)
        }
        if away != self.away:
            self.away = away
            self.notify()


class Rooms(dict[str, Room]):
    """The rooms by their tables' IDs. The database decides; these only save replaying a log.

    With `autoplay`, bots move in the background. Without it, the host must call `step`.
    """

    def __init__(self, store: Store, pool: Pool, clock: Clock, autoplay: bool) -> None:
        self._store, self._pool, self._clock, self._autoplay = store, pool, clock, autoplay
        self._unwatched: OrderedDict[str, None] = OrderedDict()
        self._watchers = 0

    async def load(self, key: str) -> Room:
        """Return a table as it now stands, whoever changed it."""
        known = self[key].table if key in self else None
        try:
            table = await self._store.call(SeriesRepository(self._store.database).load, key, known)
        except NotFoundError as error:
            self.forget(key, error)
            raise
        if table.setup.live:
            self._remember(table)
            await self.load_presences([key])
        return self._remember(table)  # again, since an unwatched room can go during that wait

    async def save(self, table: Table, *actions: Action) -> Room:
        """Apply some actions to a table, store them, and tell its watchers."""
        if table.setup.live:
            actions = tuple(replace(action, at=self._clock.uptime()) for action in actions)
        for action in actions:
            table = table.after(action)
        await self._store.save((table, actions))
        room = self._remember(table)
        room.set_error(None)
        return room

    async def step(self, table: Table) -> Room:
        """Make the action that is due without a person."""
        if not table.awaited:
            action = Action(Kind.START)
        elif not is_automatic(table):
            action = Action(Kind.TIMEOUT, table.awaited)
        elif table.forced_play:
            action = Action.playing(table.game.mover, table.forced_play)
        else:
            action = await self._pool.run(table.setup.owner, Priority.MOVE, automatic_job(table))
        return await self.save(table, action)

    def resume(self, room: Room) -> None:
        """Set going whatever needs no person."""
        if self._autoplay and not room.autoplay and self._is_due(room):
            room.autoplay = asyncio.create_task(self._play_on(room))

    @contextmanager
    def watching(self, room: Room, player: str) -> Iterator[asyncio.Event]:
        """Give an event that is set whenever there is news of the table."""
        if self._watchers >= limits.WATCHERS:
            raise BusyError("server_busy")
        changed, key = asyncio.Event(), room.table.setup.id
        self._watchers += 1
        self._unwatched.pop(key, None)
        room.watchers[changed] = player
        room.note_absences(self._clock.uptime())
        self.resume(room)
        try:
            yield changed
        finally:
            self._watchers -= 1
            del room.watchers[changed]
            self._note_use(key)

    def note_readiness(self, room: Room) -> None:
        """Find out whether the engine is ready for a table, or is not needed there."""
        table, live = room.table, room.table.setup.live
        is_ready = (
            not table.games
            or bool(live and not live.hints)
            or self._pool.is_ready(table.game.rules)
        )
        if is_ready != room.engine_is_ready:
            room.engine_is_ready = is_ready
            room.notify()

    async def poll(self, keys: Collection[str]) -> list[str]:
        """Return those of some tables that may have changed elsewhere, and resume the others."""
        versions = await self._store.call(SeriesRepository(self._store.database).versions, keys)
        changed = []
        for key, room in self._among(keys).items():
            if key not in versions or versions[key] > room.table.version:
                changed.append(key)
                continue
            if room.open_offer:  # it is answered at the new table, whose news does not come here
                changed.append(key)
            self.resume(room)
            if not room.autoplay:
                room.set_error(None)
            self.note_readiness(room)
        return changed

    async def catch_up(self, keys: Collection[str]) -> None:
        """Bring many rooms up to date at once. Their watchers are told of any error."""
        if not (known := {key: room.table for key, room in self._among(keys).items()}):
            return
        found = await self._store.call(SeriesRepository(self._store.database).catch_up, known)
        for key, table in found.items():
            try:
                self._remember(table) if table else await self.load(key)
            except TriktrakError as error:
                if room := self.get(key):
                    room.set_error(error)
        # Where there is no new action, the news is of who is there and what they have said.
        await self.load_presences(
            [key for key, old in known.items() if found[key] is old or not old.games]
        )

    async def save_presences(self, keys: Collection[str]) -> None:
        """Note which players are watching some live tables here, and learn who is elsewhere."""
        if live := {key: room for key, room in self._among(keys).items() if room.table.setup.live}:
            seen = {c: [key for key, room in live.items() if room.is_watched_by(c)] for c in Colour}
            await self._store.call(
                SeatRepository(self._store.database).mark_seen, seen, self._clock.uptime()
            )
            await self.load_presences(live)

    async def mark_player(self, key: str, player: str, is_there: bool) -> None:
        """Tell all servers that a player has come to a table or gone, ahead of any heartbeat."""
        seen = self._clock.uptime() - (0 if is_there else 2 * AWAY_AFTER)
        await self._store.call(SeatRepository(self._store.database).mark_player, key, player, seen)
        await self.load_presences([key])

    async def load_presences(self, keys: Collection[str]) -> None:
        """Learn what is kept beside the log: who is there, what they said, and any rematch."""
        seats = SeatRepository(self._store.database)
        over = [key for key, room in self._among(keys).items() if room.table.is_over]
        rematches = await self._store.call(seats.rematches, over) if over else {}
        for key, room in self._among(over).items():
            if room.rematch != rematches.get(key):
                room.rematch = rematches.get(key)
                room.notify()
        for key, colour, presence in await self._store.call(seats.presences, keys) if keys else ():
            if key in self:
                room = self[key]
                before, room.presences[colour] = room.presences.get(colour), presence
                if presence.said != (before and before.said):
                    room.notify()
        for room in self._among(keys).values():
            room.note_absences(self._clock.uptime())

    def forget(self, key: str, reason: TriktrakError | None = None) -> None:
        self._unwatched.pop(key, None)
        if room := self.pop(key, None):
            room.set_error(reason)

    def _among(self, keys: Collection[str]) -> dict[str, Room]:
        return {key: self[key] for key in keys if key in self}

    def _is_due(self, room: Room) -> bool:
        table, now = room.table, self._clock.uptime()
        if starts_by_itself(table):
            return True
        if table.games:
            return is_automatic(table) or table.is_out_of_time(now)
        # A host who has gone to send the link must not come back to a clock that is running.
        room.note_absences(now)
        is_full = table.setup.live and not table.free_seats and len(room.presences) == len(Colour)
        return bool(is_full and not room.away)

    async def _play_on(self, room: Room) -> None:
        try:
            while self._is_due(room) and await self.step(room.table) is room:
                pass
        except ConflictError:
            pass  # another process was quicker, and the next poll will show what it did
        except TriktrakError as error:
            room.set_error(error)
        finally:
            room.autoplay = None

    def _remember(self, table: Table) -> Room:
        key = table.setup.id
        room = self.get(key) or self.setdefault(key, Room(table))
        if room.table.version < table.version:
            room.table = table
            room.presences = {c: each for c, each in room.presences.items() if c in table.holders}
            room.note_absences(self._clock.uptime())
            room.notify()
        self._note_use(key)
        self.resume(room)
        return room

    def _note_use(self, key: str) -> None:
        """Keep only the latest of the rooms that nobody watches."""
        if key in self and not self[key].watchers:
            self._unwatched[key] = None
            self._unwatched.move_to_end(key)
            if len(self._unwatched) > _UNWATCHED_ROOMS:
                self.forget(next(iter(self._unwatched)))
