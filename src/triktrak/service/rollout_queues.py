"""Playing each owner's queue of rollouts in the background, a slice at a time."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..analysis.rollouts import Sums, play_part
from ..rules.errors import TriktrakError
from ..store.errors import StoreError
from ..store.rollout_rows import KeptRollout
from ..store.rollouts import RolloutRepository, owners_with_queues
from ..store.store import Store
from .pool import Pool, Priority


class _Failure(NamedTuple):
    done: int  # its games then. If it has more now, another server has gone on with it.
    error: TriktrakError


class RolloutQueues:
    """What is still to be done is in the database, so a restart loses one slice at most.

    Several servers or tabs may play the same slice. The database counts it once.
    """

    def __init__(self, store: Store, pool: Pool) -> None:
        self._store, self._pool = store, pool
        self._is_woken: dict[str, bool] = {}  # for each owner whose queue is being played
        self._failures: dict[str, _Failure] = {}  # of rollouts that wait to be tried again
        self.tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        """Go on with every queue that a restart has interrupted."""
        self._loop = asyncio.get_running_loop()
        self._keep(asyncio.create_task(self._wake_all()))

    def wake(self, owner: str) -> None:
        """Set an owner's queue going. Any thread may call this."""
        self._loop.call_soon_threadsafe(self._wake, owner)

    def failure(self, rollout: KeptRollout) -> TriktrakError | None:
        failure = self._failures.get(rollout.id)
        return failure.error if failure and failure.done == rollout.sums.games else None

    def forget_failure(self, key: str) -> None:
        self._failures.pop(key, None)

    def _keep(self, task: asyncio.Task[None]) -> None:
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _wake_all(self) -> None:
        with suppress(StoreError):  # whoever asks for a rollout meets the same error
            for owner in await self._store.call(owners_with_queues, self._store.database):
                self._wake(owner)

    def _wake(self, owner: str) -> None:
        if owner not in self._is_woken:
            self._keep(asyncio.create_task(self._work(owner)))
        self._is_woken[owner] = True

    async def _work(self, owner: str) -> None:
        rollouts = RolloutRepository(self._store.database, owner)
        try:
            while self._is_woken[owner]:
                self._is_woken[owner] = False
                if rollout := await self._store.call(rollouts.next_to_play, self.failure):
                    self._is_woken[owner] = True
                    await self._try(rollouts, rollout)
        except StoreError:
            pass  # as above, and that wakes the queue again
        finally:
            del self._is_woken[owner]

    async def _try(self, rollouts: RolloutRepository, rollout: KeptRollout) -> None:
        with suppress(TriktrakError):  # the first time, it may be a worker that was killed
            return await self._play_slice(rollouts, rollout)
        try:
            await self._play_slice(rollouts, rollout)
        except TriktrakError as error:
            self._failures[rollout.id] = _Failure(rollout.sums.games, error)

    async def _play_slice(self, rollouts: RolloutRepository, rollout: KeptRollout) -> None:
        job = partial(play_part, situation=rollout.plan.situation)
        runs = (
            self._pool.run(rollouts.owner, Priority.ROLLOUT, partial(job, part=part))
            for part in rollout.plan.slice_from(rollout.sums.games)
        )
        answers = []
        for answer in await asyncio.gather(*runs, return_exceptions=True):  # none is left waiting
            if isinstance(answer, BaseException):
                raise answer
            answers.append(answer)
        engines, parts = zip(*answers, strict=True)
        await self._store.call(rollouts.add, rollout, Sums.of(engines[0], parts))
