"""A Dask cluster behind the `Workers` interface. Dask reassigns the jobs of a worker that dies."""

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
from .errors import ClusterError
from .workers import JOBS_AHEAD, Job, Result, started_ahead

_SECONDS_TO_CONNECT, _SECONDS_FOR_A_WORKER, _POLL_SECONDS = 10, 30, 0.2
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-f:]+\]):([0-9]{1,5})", re.I)
# A worker keeps only this many, because a client that is killed never removes its own.
_WORKS_KEPT = 8
_PACKAGE = Path(__file__).parent.parent

# a worker's unpickled work functions, by their hashes
_works: dict[bytes, Callable[[Any], Any]] = {}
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
                if (cancel or threading.Event()).wait(_POLL_SECONDS):
                    break
            # A lambda is pickled by value, so this one runs even where triktrak is not installed.
            lacks_package = client.run(lambda: find_spec("triktrak") is None)
        if cancel and cancel.is_set():
            raise CancelledError
        if not lacks_package:
            raise ClusterError("no_workers", address=match[0])
        if any(lacks_package.values()):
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
        """Yield the result of each job, in order.

        `work` may hold nets, so it is sent only with the first jobs, and again to any worker that
        lacks it.
        """
        packed = pickle.dumps(work)
        key = hashlib.sha256(packed).digest()

        def submit(job: Job, with_work: bool) -> Any:
            arguments = _own_hash(), key, packed if with_work else None, pickle.dumps(job)
            if self._client.status != "running":
                raise ClusterError("scheduler_lost")
            return self._client.submit(_run_job, *arguments, pure=False)

        with _noticing_loss():
            threads = max(sum(self._client.nthreads().values()), 1)
        begun = ((job, submit(job, at < JOBS_AHEAD * threads)) for at, job in enumerate(jobs))
        try:
            # If this loop ends early, the pending futures are freed, and Dask drops their jobs.
            for job, future in started_ahead(begun, threads):
                yield (_awaited(future, stop) or _awaited(submit(job, True), stop))[0]
        finally:
            if self._client.status == "running":
                with suppress(OSError):
                    self._client.run(_forget, key, on_error="ignore")


def _awaited(future: Any, stop: threading.Event | None) -> Any:
    # A timeout given to Dask can cancel the fetching of a result, which then crashes inside Dask.
    finished = threading.Event()
    future.add_done_callback(lambda _: finished.set())
    while not (stop and stop.is_set()):
        if finished.wait(_POLL_SECONDS) or future.done():
            with _noticing_loss():
                return future.result()
    raise CancelledError


def _run_job(code_hash: str, key: bytes, packed: bytes | None, job: bytes) -> list[Any]:
    """Run a job on a worker. Return its result in a list, which is empty if the work is unknown."""
    if code_hash != _own_hash():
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
def _own_hash() -> str:
    """Return this package's hash. A worker with other code or nets would answer differently."""
    return package_hash(_PACKAGE)


def package_hash(package: Path) -> str:
    """Hash a package's code and nets. Line endings do not change the result."""
    files = sorted([*package.rglob("*.py"), *package.glob("engine/nets/*")], key=Path.as_posix)
    contents = (
        each.read_bytes() if each.suffix == ".safetensors" else each.read_text("utf-8").encode()
        for each in files
    )
    return hashlib.sha256(b"".join(contents)).hexdigest()
