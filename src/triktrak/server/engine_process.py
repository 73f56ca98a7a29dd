"""An engine in a process of its own, so that compiling and searching never hold up the server."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from operator import methodcaller

from ..engine.errors import NetError
from ..engine.evaluator import Evaluator
from ..rules.errors import TriktrakError
from ..rules.ruleset import Ruleset
from ..rules.variants import BACKGAMMON
from ..service.pool import Answer, Job

_CONTEXT = multiprocessing.get_context("spawn")


class EngineProcess:
    """A worker of the pool. It starts when first asked, and its first job starts the `spare`."""

    def __init__(self, spare: "EngineProcess | None" = None) -> None:
        self._spare = spare
        self._open()

    def is_ready(self, rules: Ruleset = BACKGAMMON) -> bool:
        if type(rules) not in self._warm_ups:
            with suppress(BrokenProcessPool):  # the next job starts another process
                self._warm_ups[type(rules)] = self._submit(methodcaller("warm_up", rules))
        job = self._warm_ups.get(type(rules))
        return bool(job and job.done() and not (job.cancelled() or job.exception()))

    async def run(self, job: Job[Answer]) -> Answer:
        try:
            answer = await asyncio.wrap_future(self._submit(job))
        except Exception as error:  # it was killed, ran out of memory, or could not load its net
            if isinstance(error, TriktrakError) and not isinstance(error, NetError):
                raise
            self.close()
            self._open()
            self.is_ready()
            raise TriktrakError("engine_failed", reason=str(error)) from error
        if self._spare:
            self._spare.is_ready()
        return answer

    def close(self) -> None:
        self._pipe.close()
        self._process.shutdown(cancel_futures=True)

    def _open(self) -> None:
        # The process ends when this pipe closes, as it does even if the server is killed.
        far_end, self._pipe = _CONTEXT.Pipe(duplex=False)
        self._process = ProcessPoolExecutor(1, _CONTEXT, _begin, (far_end,))
        self._warm_ups: dict[type[Ruleset], Future[object]] = {}

    def _submit(self, job: Job[Answer]) -> Future[Answer]:
        with _blocking_ctrl_c():
            return self._process.submit(_work, job)


def engine_processes() -> list[EngineProcess]:
    """Return a worker for every two cores, from 2 to 4. Each searches on all the cores."""
    workers = [EngineProcess()]
    while len(workers) < min(max((os.cpu_count() or 1) // 2, 2), 4):
        workers.insert(0, EngineProcess(spare=workers[0]))
    workers[0].is_ready()
    return workers


@contextmanager
def _blocking_ctrl_c() -> Iterator[None]:
    """Keep Ctrl-C blocked in any process that is started here, even while it does its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _begin(pipe: Connection) -> None:
    def end_with_the_server() -> None:
        multiprocessing.connection.wait([pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=end_with_the_server, daemon=True).start()


@cache
def _engine() -> Evaluator:
    from ..engine.engine import Engine

    return Engine()


def _work(job: Job[Answer]) -> Answer:
    return job(_engine())
