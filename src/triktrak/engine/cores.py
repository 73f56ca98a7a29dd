"""Sharing a search among threads."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

MOST_THREADS = 1024

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_helpers = ThreadPoolExecutor(MOST_THREADS, "triktrak-search")  # they start only when needed


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(work: Callable[[Job], None], jobs: Iterable[Job], threads: int) -> None:
    """Do all jobs, on this thread and some helpers.

    This thread waits only for helpers that have begun, so it cannot hang where there are none, as
    after a fork. If it fails, or gets Ctrl-C, they stop after the job in hand.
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


def with_help(work: Callable[[], Answer], threads: int) -> Answer:
    """Do some short work, which goes faster if helpers do it too. They are not waited for."""
    helpers = [_helpers.submit(work) for _ in range(threads - 1)]
    try:
        return work()
    finally:
        for helper in helpers:
            helper.cancel()
