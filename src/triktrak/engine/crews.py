"""Who does long work: threads here, or the workers of a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event
from typing import Protocol, TypeVar

from ..rules.errors import needing_extra

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_AHEAD = 2  # for each worker


class Crew(Protocol):
    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], stop: Event | None = None
    ) -> Generator[Result, None, None]:
        """The results, in the order of the jobs, of which only a few are begun ahead.

        Once `stop` is set, the jobs in hand are not waited for. A crew may set it if it ends early.
        """


def begun_ahead(begun: Iterable[Job], workers: int) -> Iterator[Job]:
    """Each of some jobs that begin as they are drawn, once enough later ones keep all busy."""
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
            for future in begun_ahead((pool.submit(work, job) for job in jobs), self.count):
                yield future.result()
        except BaseException:
            if stop:
                stop.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


class Stop(Event):
    """Ends the jobs in hand. It is also set when its `cause` is; on another machine, never."""

    def __init__(self, cause: Event | None = None) -> None:
        super().__init__()
        self._cause = cause

    def is_set(self) -> bool:
        return super().is_set() or bool(self._cause and self._cause.is_set())

    def __reduce__(self) -> tuple[type["Stop"], tuple[()]]:
        return Stop, ()


@contextmanager
def hiring(threads: int, scheduler: str | None, cancel: Event | None = None) -> Iterator[Crew]:
    if scheduler is None:
        yield Threads(threads)
        return
    with needing_extra("dask"):
        from .cluster import connected
    with connected(scheduler, cancel) as cluster:
        yield cluster
