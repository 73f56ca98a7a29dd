"""Sharing one search among this machine's cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

MOST_THREADS = 1024

Job = TypeVar("Job")
Answer = TypeVar("Answer")

# The threads start only when needed.
_helpers = ThreadPoolExecutor(MOST_THREADS, "triktrak-search")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(work: Callable[[Job], None], jobs: Iterable[Job], threads: int) -> None:
    """Do all jobs, on this thread and some helper threads.

    This thread waits only for helpers that have begun, so it cannot hang where none can start, as
    after a fork. If it fails or gets Ctrl-C, the helpers stop after their current jobs.
    """
    waiting: SimpleQueue[Job] = SimpleQueue()
    for job in jobs:
        waiting.put(job)

    def drain(do: Callable[[Job], None]) -> None:
        with suppress(Empty):
            while True:
                do(waiting.get_nowait())

    helpers = [_helpers.submit(drain, work) for _ in range(min(threads, waiting.qsize()) - 1)]
    try:
        drain(work)
    finally:
        drain(lambda _: None)
    for helper in helpers:
        if not helper.cancel():
            helper.result()


def run_with_helpers(work: Callable[[], Answer], threads: int) -> Answer:
    """Run `work` on this thread and on some helper threads, and return this thread's result.

    The work must share itself out among the threads that run it. The helpers are not waited for.
    """
    helpers = [_helpers.submit(work) for _ in range(threads - 1)]
    try:
        return work()
    finally:
        for helper in helpers:
            helper.cancel()
