"""The store of a server. The database is used in threads, so that the event loop never waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ..series.errors import ConflictError
from ..service.errors import BusyError
from ..store.database import Database
from ..store.series import SeriesRepository, Update
from ..store.store import Answer, Arguments, Store

_MOST_WAITING = 4000
_SECONDS_TO_GATHER = 0.02  # after a shared transaction; each costs as much as several actions


class ThreadedStore(Store):
    """Actions that come while the disk is busy share the next transaction."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._thread = ThreadPoolExecutor(1)  # its own, so that no action waits behind reads
        self._waiting: list[tuple[Update, asyncio.Future[Exception | None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def call(
        self,
        work: Callable[Arguments, Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        return await asyncio.to_thread(work, *arguments, **keywords)

    async def save(self, update: Update) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            raise BusyError("server_busy")
        stored = asyncio.Future[Exception | None]()
        self._waiting.append((update, stored))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        if error := await stored:
            raise error

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._thread.shutdown()

    async def _write_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = await loop.run_in_executor(
                self._thread, self._write, [each for each, _ in batch]
            )
            for (_, stored), error in zip(batch, errors, strict=True):
                if not stored.cancelled():
                    stored.set_result(error)
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_SECONDS_TO_GATHER)

    def _write(self, updates: list[Update]) -> list[Exception | None]:
        """Return each update's error. One that conflicts is found by halving, and fails alone."""
        try:
            SeriesRepository(self.database).save(*updates)
        except Exception as error:
            if not (isinstance(error, ConflictError) and (half := len(updates) // 2)):
                return [error] * len(updates)
            return self._write(updates[:half]) + self._write(updates[half:])
        return [None] * len(updates)
