"""Delaying Ctrl-C until a safe moment, because inside LLVM's bindings it can crash the process."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

_held: list[Callable[[], object]] = []


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Hold back Ctrl-C until the end, or until `deliver_interrupt` is called."""
    usual = signal.getsignal(signal.SIGINT)
    if not (_is_main_thread() and callable(usual)):
        yield
        return
    signal.signal(signal.SIGINT, lambda *arguments: _held.append(partial(usual, *arguments)))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        deliver_interrupt()


def deliver_interrupt() -> None:
    """Act now on a Ctrl-C that was held back, if there is one."""
    if _held and _is_main_thread():
        handle = _held.pop()
        _held.clear()
        handle()


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
