"""Who does long work: threads here, or the workers of a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event
from typing import Protocol, TypeVar

from ..rules.errors import needing_extra

Job = TypeVar("Job")
Result = TypeVar("Result")


class Crew(Protocol):
    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], stop: Event | None = None
    ) -> Generator[Result, None, None]:
        """The results, in the order of the jobs, of which only a few are begun ahead.

        If it ends early, it sets `stop`, so that the jobs in hand need not be waited for.
        """


@dataclass(frozen=True)
class Threads:
    count: int

    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], stop: Event | None = None
    ) -> Generator[Result, None, None]:
        if self.count == 1:
            yield from map(work, jobs)
            return
        pool, pending = ThreadPoolExecutor(self.count), deque[Future[Result]]()
        try:
            for job in jobs:
                pending.append(pool.submit(work, job))
                if len(pending) > 2 * self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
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
