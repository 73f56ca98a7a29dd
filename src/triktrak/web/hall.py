"""The tables in play: storing their actions, moving their bots, and telling who watches."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ..engine.evaluation import RankedPlay
from ..rules.errors import ConflictError, TriktrakError
from ..rules.position import Play
from ..table.actions import Action, Kind
from ..table.advice import CubeAdvice, cube_advice, ranked_plays
from ..table.archive import Archive
from ..table.autoplay import automatic_action, is_automatic
from ..table.setup import Setup
from ..table.table import Table
from .thinker import RemoteEngine

_TABLES_REMEMBERED = 64

Answer = TypeVar("Answer")


class Hall:
    """The database decides. What is remembered here only saves replaying a whole log."""

    def __init__(self, archive: Archive, engine: RemoteEngine) -> None:
        self.archive, self.engine = archive, engine
        self._known: OrderedDict[str, Table] = OrderedDict()
        self._drivers: dict[str, asyncio.Task[None]] = {}
        self._troubles: dict[str, TriktrakError] = {}
        self._watchers: dict[str, set[asyncio.Event]] = {}
        # Waiting for the engine, or for a lock, must not use up the threads that serve pages.
        self._thinkers, self._writers = ThreadPoolExecutor(4), ThreadPoolExecutor(4)

    async def open(self, setup: Setup) -> Table:
        return await self._store(Table(setup), Action(Kind.START))

    async def table(self, key: str) -> Table:
        """A table as it now stands, whoever changed it. Its bot moves if that is due."""
        table = await asyncio.to_thread(self.archive.load, key, self._known.get(key))
        self._remember(table)
        return table

    async def table_for(self, key: str, version: int, action: Action) -> Table:
        """The table, if a person who has seen this version may now act on it."""
        table = await self.table(key)
        if version != table.version:
            raise ConflictError("stale")
        table.check_turn(action)
        if await asyncio.to_thread(is_automatic, table):
            raise ConflictError("out_of_turn")
        return table

    async def act(self, key: str, version: int, action: Action) -> Table:
        return await self._store(await self.table_for(key, version, action), action)

    async def mark(self, table: Table, help_: Action) -> Table:
        """Record that a game had some kind of help, once."""
        return table if help_.kind in table.game.helps else await self._store(table, help_)

    async def rank(self, table: Table, own: Play | None) -> list[RankedPlay]:
        return await _on(self._thinkers, ranked_plays, table, self.engine, own)

    async def apply(self, job: Callable[..., Answer], *arguments: object) -> Answer:
        """Call one of `jobs` with the engine."""
        return await _on(self._thinkers, lambda: self.engine.apply(job, *arguments))

    async def weigh_cube(self, table: Table) -> CubeAdvice:
        return await _on(self._thinkers, cube_advice, table, self.engine)

    async def delete(self, key: str) -> None:
        await _on(self._writers, self.archive.delete, key)
        self._known.pop(key, None)
        self._announce(key)

    def trouble(self, key: str) -> TriktrakError | None:
        """Why the last automatic action failed, if it did. Each look at the table tries again."""
        return self._troubles.get(key)

    @contextmanager
    def watching(self, key: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever this server changes the table."""
        changed = asyncio.Event()
        self._watchers.setdefault(key, set()).add(changed)
        try:
            yield changed
        finally:
            self._watchers[key].remove(changed)
            if not self._watchers[key]:
                del self._watchers[key]

    async def close(self) -> None:
        for driver in self._drivers.values():
            driver.cancel()
        await asyncio.gather(*self._drivers.values(), return_exceptions=True)
        self.engine.close()
        for pool in (self._thinkers, self._writers):
            pool.shutdown(cancel_futures=True)

    async def _store(self, table: Table, action: Action) -> Table:
        table = await _on(self._writers, self._save_after, table, action)
        self._troubles.pop(table.setup.id, None)
        self._remember(table)
        self._announce(table.setup.id)
        return table

    def _save_after(self, table: Table, action: Action) -> Table:
        table = table.after(action)
        self.archive.save(table, [action])
        return table

    def _remember(self, table: Table) -> None:
        key = table.setup.id
        if key not in self._known or self._known[key].version < table.version:
            self._known[key] = table
        self._known.move_to_end(key)
        if len(self._known) > _TABLES_REMEMBERED:
            self._known.popitem(last=False)
        if table.awaited and key not in self._drivers:
            self._drivers[key] = asyncio.create_task(self._drive(key))

    def _announce(self, key: str) -> None:
        for changed in self._watchers.get(key, ()):
            changed.set()

    async def _drive(self, key: str) -> None:
        """Act until a person must."""
        seen = None
        try:
            while (table := self._known.get(key)) and table is not seen:
                seen = table
                if await asyncio.to_thread(is_automatic, table):
                    action = await _on(self._thinkers, automatic_action, table, lambda: self.engine)
                    await self._store(table, action)
        except ConflictError:
            pass  # another process was quicker, and the next look at the table will show it
        except TriktrakError as error:
            self._troubles[key] = error
        finally:
            del self._drivers[key]


async def _on(pool: ThreadPoolExecutor, work: Callable[..., Answer], *arguments: object) -> Answer:
    return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
