"""Analysing stored matches in the background, a slice at a time."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from ..analysis.passes import Pass, advance
from ..analysis.review import FINAL_PLIES
from ..engine.levels import DEEP_PLIES
from ..rules.errors import TriktrakError
from ..store.errors import NotFoundError, StoreError
from ..store.matches import MatchRepository
from ..store.store import Store
from .pool import Pool, Priority

_SECONDS_IN_A_SLICE = 0.1


@dataclass
class _Queue:
    """All the unreviewed games of an owner, or those of one match that is to be judged deeply."""

    owner: str
    deep_match: str | None
    first: tuple[str, int] = ("", 0)  # the match and game that somebody is looking at
    is_woken: bool = False
    has_new_match: bool = False  # which must not wait for the second look at another
    failed: set[tuple[str, int]] = field(default_factory=set)


class Reviews:
    """What is still to be done is in the database, so a restart loses one game's work at most."""

    loop: asyncio.AbstractEventLoop  # set when the service starts

    def __init__(self, store: Store, pool: Pool) -> None:
        self._store, self._pool = store, pool
        self._queues: dict[tuple[str, str | None], _Queue] = {}
        self._errors: dict[str, TriktrakError] = {}  # of matches that are skipped until it is told
        self.tasks: set[asyncio.Task[None]] = set()

    def wake(
        self, owner: str, key: str = "", number: int = 0, is_new: bool = False, deep: bool = False
    ) -> None:
        """Set an owner's reviews going, with one match and game first. Any thread may call this."""
        self.loop.call_soon_threadsafe(
            self._wake, _Queue(owner, key if deep else None, (key, number), True, is_new)
        )

    def is_deepening(self, owner: str, key: str) -> bool:
        return (owner, key) in self._queues

    def check(self, key: str) -> None:
        """Raise if a match could not be analysed. It may then be tried once more."""
        if error := self._errors.pop(key, None):
            raise error

    def _wake(self, new: _Queue) -> None:
        queue = self._queues.setdefault((new.owner, new.deep_match), new)
        if queue is new:
            self.tasks.add(task := asyncio.create_task(self._work(queue)))
            task.add_done_callback(self.tasks.discard)
        elif new.first[0]:
            queue.first, queue.has_new_match = new.first, queue.has_new_match or new.has_new_match
        queue.is_woken = True

    async def _work(self, queue: _Queue) -> None:
        matches, deep = MatchRepository(self._store.database, queue.owner), bool(queue.deep_match)
        try:
            while queue.is_woken:
                queue.is_woken = queue.has_new_match = False
                wanted = DEEP_PLIES if deep else FINAL_PLIES, queue.first, [*self._errors], deep
                if games := await self._store.call(
                    matches.next_to_review, *wanted, self._pool.share
                ):
                    queue.is_woken = True
                    await asyncio.gather(*(self._try(queue, matches, game) for game in games))
        except StoreError:
            pass  # whoever asks for a match meets the same error
        finally:
            del self._queues[queue.owner, queue.deep_match]

    async def _try(self, queue: _Queue, matches: MatchRepository, game: tuple[str, int]) -> None:
        try:
            with suppress(NotFoundError):  # the match has been deleted
                await self._review(queue, matches, *game)
            queue.failed.discard(game)
        except TriktrakError as error:
            if game in queue.failed:  # the first time, it may be another writer or a killed worker
                self._errors[game[0]] = error
            queue.failed.add(game)

    async def _review(self, queue: _Queue, matches: MatchRepository, key: str, number: int) -> None:
        match, record = await self._store.call(matches.load, key)
        earlier, game = (
            await self._store.call(matches.review, match, number),
            record.games[number - 1],
        )
        work = Pass.following(game, earlier, bool(queue.deep_match))
        while not work.review:
            if work.earlier and queue.has_new_match:
                return
            job = partial(advance, work=work, seconds=_SECONDS_IN_A_SLICE)
            work = await self._pool.run(queue.owner, Priority.REVIEW, job, work.plies == DEEP_PLIES)
        if not await self._store.call(matches.save_review, key, number, game, work.review):
            raise StoreError("damaged_game", path=matches.database.name)
