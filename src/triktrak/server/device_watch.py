"""Noting when devices are seen, and telling open sockets that theirs has been revoked.

Both are done once a second for all devices together, so no request or action waits for them.
"""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from ..rules.errors import TriktrakError
from ..store.database import Database, now
from ..store.devices import Device, DeviceRepository

_SECONDS_BETWEEN_SIGHTINGS = 300
# A browser also names those that it descends from, so the first that fits is taken.
_BROWSERS = {
    "Edge": "Edg(e|A|iOS)?/",
    "Opera": "OPR/|OPT/|OPiOS/",
    "Samsung Internet": "SamsungBrowser/",
    "Yandex": "YaBrowser/",
    "Firefox": "Firefox/|FxiOS/",
    "Chrome": "Chrom(e|ium)/|CriOS/",
    "Safari": "Safari/",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Chromebook": "CrOS",
    "Mac": "Macintosh",
    "Linux": "Linux",
}


def label_of(user_agent: str) -> str:
    """Return a device's system and browser, like `iPhone · Safari`, as far as they are known."""
    found = (
        next((name for name, sign in signs.items() if re.search(sign, user_agent)), "")
        for signs in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, found))


class DeviceWatch:
    def __init__(self, database: Database) -> None:
        self._devices = DeviceRepository(database)
        self._seen: dict[str, str] = {}  # the label of each that is yet to be stored
        self._sockets: dict[asyncio.Event, tuple[str, str]] = {}  # each one's device and label
        self._tasks = [asyncio.create_task(each) for each in (self._store(), self._poll())]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def see(self, device: Device, user_agent: str) -> None:
        if now() - (device.seen or 0) > 1000 * _SECONDS_BETWEEN_SIGHTINGS:
            self._seen[device.id] = label_of(user_agent)

    @contextmanager
    def watching(self, device: str, user_agent: str) -> Iterator[asyncio.Event]:
        """Give an event that is set if any server revokes the device."""
        self._sockets[revoked := asyncio.Event()] = device, label_of(user_agent)
        try:
            yield revoked
        finally:
            del self._sockets[revoked]

    async def _store(self) -> None:
        for second in count(1):
            await asyncio.sleep(1)
            if second % _SECONDS_BETWEEN_SIGHTINGS == 0:
                self._seen.update(self._sockets.values())
            seen, self._seen = self._seen, {}
            if seen:
                with suppress(TriktrakError):  # their next requests will make up for it
                    await asyncio.to_thread(self._devices.note_seen, seen, now())

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(1)
            if ids := [*{device for device, _ in self._sockets.values() if device}]:
                with suppress(TriktrakError):  # without the database, no socket can act either
                    revoked = set(await asyncio.to_thread(self._devices.revoked_among, ids))
                    for event, (device, _) in self._sockets.items():
                        if device in revoked:
                            event.set()
