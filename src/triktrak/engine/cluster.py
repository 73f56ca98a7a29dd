"""A Dask cluster as a crew. Dask gives the jobs of a worker that dies to another."""

import hashlib
import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from distributed import Client, KilledWorker

from ..rules.errors import ClusterError, excerpt

Job = TypeVar("Job")
Result = TypeVar("Result")

_SECONDS_TO_CONNECT, _SECONDS_FOR_A_WORKER = 10, 60
_WORKS_KEPT = 8  # a client that is killed leaves its work behind
_PACKAGE = Path(__file__).parent.parent

_works: dict[bytes, Callable[[Any], Any]] = {}  # on a worker, by their hashes
_works_lock = threading.Lock()


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    try:
        # Dask would take an empty address as a wish for a new cluster.
        client = Client(address.strip() or ":", timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise ClusterError("no_scheduler", address=excerpt(address)) from error
    with closing(client):
        try:
            client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
        except TimeoutError as error:
            raise ClusterError("no_workers", address=excerpt(address)) from error
        # A lambda travels whole, so this one runs where we are not installed.
        if any(client.run(lambda: find_spec("triktrak") is None).values()):
            raise ClusterError("other_edition")
        yield Cluster(client)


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
        key, pending = hashlib.sha256(packed).digest(), deque[tuple[Job, Any]]()

        def submit(job: Job, with_work: bool) -> Any:
            parcel = _edition(), key, packed if with_work else None, pickle.dumps(job)
            return self._client.submit(_do, *parcel, pure=False)

        def collect() -> Result:
            job, future = pending.popleft()
            results: list[Result] = future.result() or submit(job, True).result()
            return results[0]

        try:
            ahead = 2 * max(sum(self._client.nthreads().values()), 1)
            for number, job in enumerate(jobs):
                pending.append((job, submit(job, number < ahead)))
                if len(pending) > ahead:
                    yield collect()
            while pending:
                yield collect()
        except (KilledWorker, CancelledError, OSError) as error:
            raise ClusterError("cluster_failed", reason=excerpt(str(error), 200)) from error
        finally:
            pending.clear()  # Dask forgets the jobs whose futures are gone
            if self._client.status == "running":
                with suppress(OSError):
                    self._client.run(_forget, key, on_error="ignore")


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
    files = sorted([*_PACKAGE.rglob("*.py"), *(_PACKAGE / "engine" / "nets").iterdir()])
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
