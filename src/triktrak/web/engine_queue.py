"""Work for the engine, a job at a time, the most urgent first."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeVar

from ..service.errors import BusyError

Answer = TypeVar("Answer")


class Urgency(IntEnum):
    MOVE = 0  # of a bot
    HELP = 1  # for a player at a table
    STUDY = 2  # that somebody waits for
    REVIEW = 3  # in the background


_MOST_WAITING = {Urgency.MOVE: 256, Urgency.HELP: 32, Urgency.STUDY: 16, Urgency.REVIEW: 4}


class EngineQueue:
    def __init__(self) -> None:
        self._jobs: list[tuple[Urgency, int, Future[Any], Callable[[], Any]]] = []
        self._waiting: Counter[Urgency] = Counter()
        self._tickets, self._changed, self._closed = count(), threading.Condition(), False
        self._thread = threading.Thread(target=self._work, name="triktrak-queue", daemon=True)
        self._thread.start()

    def submit(self, urgency: Urgency, job: Callable[[], Answer]) -> Future[Answer]:
        answer: Future[Answer] = Future()
        with self._changed:
            if self._closed or self._waiting[urgency] >= _MOST_WAITING[urgency]:
                raise BusyError("engine_busy")
            self._waiting[urgency] += 1
            heappush(self._jobs, (urgency, next(self._tickets), answer, job))
            self._changed.notify()
        return answer

    async def run(self, urgency: Urgency, job: Callable[[], Answer]) -> Answer:
        return await asyncio.wrap_future(self.submit(urgency, job))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for _, _, answer, _ in self._jobs:
                answer.cancel()
            self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed)
                if self._closed:
                    return
                urgency, _, answer, job = heappop(self._jobs)
                self._waiting[urgency] -= 1
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except Exception as error:
                    answer.set_exception(error)
