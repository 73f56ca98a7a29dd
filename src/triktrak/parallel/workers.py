"""The interface for long work that is split into jobs, and its implementation on local threads."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from typing import Protocol, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_AHEAD = 2  # for each worker


class Workers(Protocol):
    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], stop: Event | None = None
    ) -> Generator[Result, None, None]:
        """Yield the result of each job, in order. Only a few jobs are started ahead.

        Once `stop` is set, running jobs are not waited for. The workers may set it themselves if
        the iteration ends early.
        """


def started_ahead(begun: Iterable[Job], workers: int) -> Iterator[Job]:
    """Yield jobs in order, each after drawing enough later ones to keep all workers busy.

    Drawing a job from `begun` must start it.
    """
    pending = deque[Job]()
    for job in begun:
        pending.append(job)
        if len(pending) > JOBS_AHEAD * workers:
            yield pending.popleft()
    while pending:
        yield pending.popleft()


@dataclass(frozen=True)
class Threads:
    count: int

    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], stop: Event | None = None
    ) -> Generator[Result, None, None]:
        if self.count == 1:
            yield from map(work, jobs)
            return
        pool = ThreadPoolExecutor(self.count)
        try:
            for future in started_ahead((pool.submit(work, job) for job in jobs), self.count):
                yield future.result()
        except BaseException:
            if stop:
                stop.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


class Stop(Event):
    """An event that ends the running jobs. It also counts as set when its `cause` is set.

    A copy that is sent to another machine is never set.
    """

    def __init__(self, cause: Event | None = None) -> None:
        super().__init__()
        self._cause = cause

    def is_set(self) -> bool:
        return super().is_set() or bool(self._cause and self._cause.is_set())

    def __reduce__(self) -> tuple[type["Stop"], tuple[()]]:
        return Stop, ()
