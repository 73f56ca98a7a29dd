"""A server's round, once a second: the clocks, who is there, and what other processes have done."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..store import rows, seat_rows
from .hall import Hall
from .room import Room

_SECONDS_BETWEEN_ROUNDS = 1
_ROUNDS_BETWEEN_SIGHTINGS = 5
_ROOMS_AT_A_TIME = 200  # so that no action waits long for the round


class Porter:
    def __init__(self, hall: Hall, is_shared: bool) -> None:
        self._hall, self._is_shared = hall, is_shared
        self._heard: set[str] = set()
        self._has_news, loop = asyncio.Event(), asyncio.get_running_loop()
        self._tasks = [asyncio.create_task(work) for work in (self._go_round(), self._follow())]

        def hear(keys: list[str]) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(self._hear, keys)

        hall.database.listen(hear)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _hear(self, keys: Iterable[str]) -> None:
        rooms = self._hall.rooms
        self._heard.update(key for key in keys if key in rooms and rooms[key].watchers)
        if self._heard:
            self._has_news.set()

    async def _follow(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            keys, self._heard = self._heard, set()
            with suppress(TriktrakError):  # the next round will tell of it
                await self._hall.catch_up(keys)

    async def _go_round(self) -> None:
        hall = self._hall
        for number in count():
            watched = [(key, room) for key, room in hall.rooms.items() if room.watchers]
            try:
                if self._is_shared or any(room.table.setup.live for room in hall.rooms.values()):
                    await hall.uptime.beat()
                for part, first in enumerate(range(0, len(watched), _ROOMS_AT_A_TIME)):
                    rooms = dict(watched[first : first + _ROOMS_AT_A_TIME])
                    await self._look_in(rooms)
                    if (number + part) % _ROUNDS_BETWEEN_SIGHTINGS == 0:
                        await self._sight(rooms)
            except TriktrakError as error:
                for _, room in watched:
                    room.set_trouble(error)
            await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)

    async def _look_in(self, rooms: dict[str, Room]) -> None:
        """A terminal, or a second server on an SQLite file, changes tables and tells nobody."""
        hall = self._hall
        versions = await asyncio.to_thread(rows.versions, hall.database, [*rooms])
        for key, room in rooms.items():
            if key not in versions or versions[key] > room.table.version:
                self._hear([key])
                continue
            hall.drive(room)
            if not room.driver:
                room.set_trouble(None)
            room.set_warmth(hall.is_warm(room.table))

    async def _sight(self, rooms: dict[str, Room]) -> None:
        hall = self._hall
        if live := [key for key, room in rooms.items() if room.table.setup.live]:
            present = {c.value: [key for key in live if rooms[key].is_present(c)] for c in Colour}
            await asyncio.to_thread(seat_rows.mark_seen, hall.database, present, hall.uptime.now())
            await hall.read_seats(live)
