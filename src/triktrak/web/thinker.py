"""The engine, in a process of its own: compiling and searching never hold up the server."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from ..engine.errors import NetError
from ..engine.evaluation import CubeDecision, RankedPlay
from ..rules.errors import TriktrakError
from ..rules.position import Play
from ..rules.ruleset import Ruleset
from ..rules.variants import BACKGAMMON

if TYPE_CHECKING:
    from ..engine.engine import Engine

_CONTEXT = multiprocessing.get_context("spawn")

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class RemoteEngine:
    """Calls block until the answer comes, so make them from a thread.

    If it `is_lazy`, its process starts only with the first call.
    """

    def __init__(self, is_lazy: bool = False) -> None:
        self._lock, self._is_lazy = threading.Lock(), is_lazy
        self._closed = False
        self._start()

    def is_ready(self, rules: Ruleset = BACKGAMMON) -> bool:
        """Whether a game's kernels are compiled and loaded. Asking sets that going."""
        with self._lock:
            if type(rules) not in self._warm_ups and not self._closed:
                with suppress(BrokenProcessPool):  # the next call starts another
                    self._warm_up(rules)
            job = self._warm_ups.get(type(rules))
        return bool(job and job.done() and not (job.cancelled() or job.exception()))

    def _warm_up(self, rules: Ruleset) -> None:
        self._warm_ups[type(rules)] = self._pool.submit(_work, "_warm_up", rules)

    def rank(self, *question: Any, **stakes: Any) -> list[RankedPlay]:
        return cast(list[RankedPlay], self._call("rank", *question, **stakes))

    def cube_decision(self, *question: Any, **stakes: Any) -> CubeDecision:
        return cast(CubeDecision, self._call("cube_decision", *question, **stakes))

    def choose(self, *question: Any, **stakes: Any) -> Play:
        return cast(Play, self._call("choose", *question, **stakes))

    def choose_cube(self, *question: Any, **stakes: Any) -> CubeDecision:
        return cast(CubeDecision, self._call("choose_cube", *question, **stakes))

    def apply(
        self,
        job: Callable[Concatenate["Engine", Arguments], Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        """Call one of `jobs` with the engine."""
        return cast(Answer, self._call(job, *arguments, **keywords))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _start(self) -> None:
        # The worker ends when this pipe closes, as it does even if the server is killed.
        far_end, self._lifeline = _CONTEXT.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, _CONTEXT, _begin_work, (far_end,))
        self._warm_ups: dict[type[Ruleset], Future[Any]] = {}
        if not self._is_lazy:
            with _deaf_to_ctrl_c():
                self._warm_up(BACKGAMMON)

    def _stop(self) -> None:
        self._lifeline.close()
        self._pool.shutdown(cancel_futures=True)

    def _call(self, method: str | Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        pool = self._pool
        try:
            with _deaf_to_ctrl_c():
                answer = pool.submit(_work, method, *arguments, **keywords)
            return answer.result()
        except Exception as error:  # it was killed, ran out of memory, or could not load its net
            if isinstance(error, TriktrakError) and not isinstance(error, NetError):
                raise
            with self._lock:
                if pool is self._pool and not self._closed:
                    self._stop()
                    self._start()
            raise TriktrakError("engine_failed", reason=str(error)) from error


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started here keeps Ctrl-C blocked, even while it does its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _begin_work(lifeline: Connection) -> None:
    def end_with_the_server() -> None:
        multiprocessing.connection.wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=end_with_the_server, daemon=True).start()


@cache
def _engine() -> "Engine":
    from ..engine.engine import Engine

    return Engine()


def _work(method: str | Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    if callable(method):
        return method(_engine(), *arguments, **keywords)
    return getattr(_engine(), method)(*arguments, **keywords)
