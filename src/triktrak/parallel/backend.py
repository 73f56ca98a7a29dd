"""Choosing between threads and a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from ..rules.errors import needing_extra
from .workers import Threads, Workers


@contextmanager
def open_workers(
    threads: int, scheduler: str | None, cancel: Event | None = None
) -> Iterator[Workers]:
    """Yield the Dask cluster at the `scheduler`'s address, or local threads if it is None."""
    if scheduler is None:
        yield Threads(threads)
        return
    with needing_extra("dask"):
        from .cluster import connected
    with connected(scheduler, cancel) as cluster:
        yield cluster
