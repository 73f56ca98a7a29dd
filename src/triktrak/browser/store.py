"""The store in a browser. Each use of the database is a turn that no other tab can interrupt."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ..store.database import Database
from ..store.errors import StoreError
from ..store.series import SeriesRepository, Update
from ..store.store import Answer, Arguments, Store
from .runtime import Runtime


class BrowserStore(Store):
    """SQLite works on a file in memory, whose changes are in IndexedDB before a call returns."""

    def __init__(self, database: Database, runtime: Runtime) -> None:
        super().__init__(database)
        self._runtime = runtime

    async def call(
        self,
        work: Callable[Arguments, Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        try:
            async with locked(self._runtime):
                return work(*arguments, **keywords)
        except StoreError:
            self.database.close()  # SQLite's cache may hold pages that were never stored
            raise

    async def save(self, update: Update) -> None:
        await self.call(SeriesRepository(self.database).save, update)


@asynccontextmanager
async def locked(runtime: Runtime) -> AsyncIterator[None]:
    if code := await runtime.lock():
        raise StoreError(code)
    try:
        yield
    finally:
        if code := await runtime.unlock():
            raise StoreError(code)
