"""The time that clocks run by. It stands still while no server can reach the database."""

import asyncio
import time

from ..store import seat_rows
from ..store.database import Database


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._total, self._at = seat_rows.read_uptime(database), time.monotonic()

    def now(self) -> int:
        """In milliseconds."""
        since = round(1000 * (time.monotonic() - self._at))
        return self._total + (since if since <= seat_rows.LONGEST_BEAT else 0)

    async def beat(self) -> None:
        self._total, self._at = await asyncio.to_thread(self._beat)

    def _beat(self) -> tuple[int, float]:
        began = time.monotonic()
        return seat_rows.beat(self._database), began
