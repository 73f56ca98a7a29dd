"""A Dask cluster as a crew. Dask gives the jobs of a worker that dies to another."""

import hashlib
import pickle
import re
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

from ..rules.errors import excerpt
from .crews import JOBS_AHEAD, Job, Result, begun_ahead
from .errors import ClusterError

_SECONDS_TO_CONNECT, _SECONDS_FOR_A_WORKER, _SECONDS_BETWEEN_LOOKS = 10, 30, 0.2
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-f:]+\]):([0-9]{1,5})", re.I)
_WORKS_KEPT = 8  # a client that is killed leaves its work behind
_PACKAGE = Path(__file__).parent.parent

_works: dict[bytes, Callable[[Any], Any]] = {}  # on a worker, by their hashes
_works_lock = threading.Lock()


@contextmanager
def connected(address: object, cancel: threading.Event | None) -> Iterator["Cluster"]:
    # Dask takes long to give up on a malformed address, and starts a cluster for an empty one.
    match = _ADDRESS.fullmatch(address.strip()) if isinstance(address, str) else None
    if not match or int(match[1]) >= 2**16:
        raise ClusterError("bad_scheduler", text=excerpt(address))
    try:
        client = Client(match[0], timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ClusterError("no_scheduler", address=match[0]) from error
    with closing(client):
        with _noticing_loss():
            deadline = time.monotonic() + _SECONDS_FOR_A_WORKER
            while not client.nthreads() and time.monotonic() < deadline:
                if (cancel or threading.Event()).wait(_SECONDS_BETWEEN_LOOKS):
                    break
            # A lambda travels whole, so this one runs where we are not installed.
            lacks_us = client.run(lambda: find_spec("triktrak") is None)
        if cancel and cancel.is_set():
            raise CancelledError
        if not lacks_us:
            raise ClusterError("no_workers", address=match[0])
        if any(lacks_us.values()):
            raise ClusterError("other_edition")
        yield Cluster(client)


@contextmanager
def _noticing_loss() -> Iterator[None]:
    try:
        yield
    except KilledWorker as error:
        raise ClusterError("workers_keep_dying") from error
    except (CancelledError, OSError) as error:
        raise ClusterError("scheduler_lost") from error


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def map(
        self,
        work: Callable[[Job], Result],
        jobs: Iterable[Job],
        stop: threading.Event | None = None,
    ) -> Generator[Result, None, None]:
        """`work` may hold nets, so it travels only with the first jobs, and where it is missed."""
        packed = pickle.dumps(work)
        key = hashlib.sha256(packed).digest()

        def submit(job: Job, with_work: bool) -> Any:
            parcel = _edition(), key, packed if with_work else None, pickle.dumps(job)
            if self._client.status != "running":
                raise ClusterError("scheduler_lost")
            return self._client.submit(_do, *parcel, pure=False)

        with _noticing_loss():
            workers = max(sum(self._client.nthreads().values()), 1)
        begun = ((job, submit(job, at < JOBS_AHEAD * workers)) for at, job in enumerate(jobs))
        try:
            # Dask forgets the jobs whose futures are gone, as those ahead are if this ends early.
            for job, future in begun_ahead(begun, workers):
                yield (_awaited(future, stop) or _awaited(submit(job, True), stop))[0]
        finally:
            if self._client.status == "running":
                with suppress(OSError):
                    self._client.run(_forget, key, on_error="ignore")


def _awaited(future: Any, stop: threading.Event | None) -> Any:
    while not (stop and stop.is_set()):
        with _noticing_loss(), suppress(TimeoutError):
            return future.result(_SECONDS_BETWEEN_LOOKS)
    raise CancelledError


def _do(edition: str, key: bytes, packed: bytes | None, job: bytes) -> list[Any]:
    """On a worker: the result of a job, or nothing if the work is not known here."""
    if edition != _edition():
        raise ClusterError("other_edition")
    with _works_lock:
        if packed and key not in _works:
            _works[key] = pickle.loads(packed)
            if len(_works) > _WORKS_KEPT:
                del _works[next(iter(_works))]
        work = _works.get(key)
    return [work(pickle.loads(job))] if work else []


def _forget(key: bytes) -> None:
    with _works_lock:
        _works.pop(key, None)


@cache
def _edition() -> str:
    """A hash of our code and nets, since other ones would give other answers."""
    return edition_of(_PACKAGE)


def edition_of(package: Path) -> str:
    """The same on every system, whatever line endings its checkout has."""
    files = sorted([*package.rglob("*.py"), *package.glob("engine/nets/*")], key=Path.as_posix)
    contents = (
        each.read_bytes() if each.suffix == ".safetensors" else each.read_text("utf-8").encode()
        for each in files
    )
    return hashlib.sha256(b"".join(contents)).hexdigest()
