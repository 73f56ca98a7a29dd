"""Storing actions. Those that come while the disk is busy share the next transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ..series.errors import ConflictError
from ..service.errors import BusyError
from ..store import rows
from ..store.database import Database

_MOST_WAITING = 4000
_SECONDS_TO_GATHER = 0.02  # after a shared transaction; each costs as much as several actions


class Scribe:
    def __init__(self, database: Database) -> None:
        self._database, self._pen = database, ThreadPoolExecutor(1)
        self._waiting: list[tuple[rows.Growth, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def write(self, growth: rows.Growth) -> None:
        """Returns once it is on the disk."""
        if len(self._waiting) >= _MOST_WAITING:
            raise BusyError("server_busy")
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((growth, stored))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await stored

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._pen.shutdown()

    async def _write_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = await loop.run_in_executor(self._pen, self._write, [each for each, _ in batch])
            for (_, stored), error in zip(batch, errors, strict=True):
                if stored.cancelled():
                    continue
                if error:
                    stored.set_exception(error)
                else:
                    stored.set_result(None)
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_SECONDS_TO_GATHER)

    def _write(self, growths: list[rows.Growth]) -> list[Exception | None]:
        """One that conflicts is found by halving, and does not fail the others."""
        try:
            rows.append(self._database, growths)
        except Exception as error:
            if not (isinstance(error, ConflictError) and (half := len(growths) // 2)):
                return [error] * len(growths)
            return self._write(growths[:half]) + self._write(growths[half:])
        return [None] * len(growths)
