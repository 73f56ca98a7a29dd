"""What a server does once a second: it keeps time, notes who is there, and polls for changes."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from ..rules.errors import TriktrakError
from ..service.clock import Clock
from ..service.core import Service
from ..service.turns import attend_to_overdue
from ..store.database import Database
from ..store.seats import LONGEST_BEAT, SeatRepository

_BEATS_BETWEEN_PRESENCES = 5
_SECONDS_BETWEEN_DEADLINES = 3
_ROOMS_AT_A_TIME = 200  # so that no action waits long for a beat


class SharedClock(Clock):
    """Its uptime is that of all servers together. It stands still while none has the database."""

    def __init__(self, database: Database) -> None:
        self._seats = SeatRepository(database)
        self._total, self._at = self._seats.uptime(), time.monotonic()

    def uptime(self) -> int:
        since = round(1000 * (time.monotonic() - self._at))
        return self._total + (since if since <= LONGEST_BEAT else 0)

    async def beat(self) -> None:
        self._at, self._total = await asyncio.to_thread(
            lambda: (time.monotonic(), self._seats.beat())
        )


class Heartbeat:
    def __init__(
        self, service: Service, clock: SharedClock, database: Database, is_shared: bool
    ) -> None:
        self._rooms, self._clock, self._is_shared = service.rooms, clock, is_shared
        self._changed: set[str] = set()
        self._has_news, loop = asyncio.Event(), asyncio.get_running_loop()
        work = self._beat(), self._follow(), _keep_deadlines(service)
        self._tasks = [*map(asyncio.create_task, work)]

        def hear(keys: list[str]) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(self._note_changes, keys)

        database.listen(hear)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _note_changes(self, keys: Iterable[str]) -> None:
        self._changed.update(
            key for key in keys if key in self._rooms and self._rooms[key].watchers
        )
        if self._changed:
            self._has_news.set()

    async def _follow(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            keys, self._changed = self._changed, set()
            with suppress(TriktrakError):  # the next beat will tell of it
                await self._rooms.catch_up(keys)

    async def _beat(self) -> None:
        rooms = self._rooms
        for number in count():
            watched = {key: room for key, room in rooms.items() if room.watchers}
            try:
                if self._is_shared or any(room.table.setup.live for room in rooms.values()):
                    await self._clock.beat()
                for part, first in enumerate(range(0, len(watched), _ROOMS_AT_A_TIME)):
                    # A terminal, or a second server on an SQLite file, announces no changes.
                    keys = [*watched][first : first + _ROOMS_AT_A_TIME]
                    self._note_changes(await rooms.poll(keys))
                    if (number + part) % _BEATS_BETWEEN_PRESENCES == 0:
                        await rooms.save_presences(keys)
            except TriktrakError as error:
                for room in watched.values():
                    room.set_error(error)
            await asyncio.sleep(1)


async def _keep_deadlines(service: Service) -> None:
    """It runs beside the beat, which would count as an outage if it waited for a long replay."""
    while True:
        with suppress(TriktrakError):  # the tables stay overdue until the next time
            await attend_to_overdue(service)
        await asyncio.sleep(_SECONDS_BETWEEN_DEADLINES)
