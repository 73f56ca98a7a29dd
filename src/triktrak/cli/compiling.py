"""Keeping the command informative and interruptible while Numba works."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event


class _Listener(event.Listener):  # type: ignore[misc]
    """Hears the events of the main thread, or of all."""

    def __init__(
        self,
        start: Callable[[], None],
        end: Callable[[], None] | None = None,
        anywhere: bool = False,
    ) -> None:
        self._start, self._end, self._anywhere = start, end, anywhere

    def _hear(self, action: Callable[[], None] | None) -> None:
        if action and (self._anywhere or threading.current_thread() is threading.main_thread()):
            action()

    def on_start(self, _: Any) -> None:
        self._hear(self._start)

    def on_end(self, _: Any) -> None:
        self._hear(self._end)


class _HeldInterrupt:
    """Ctrl-C inside LLVM's bindings can crash the process, so it waits for a safe moment."""

    def __init__(self) -> None:
        self._depth, self._pressed = 0, False
        self._usual_handler: Any = None

    def hold(self) -> None:
        self._depth += 1
        if self._depth == 1:
            self._usual_handler = signal.signal(signal.SIGINT, self._note)

    def release(self) -> None:
        self._depth -= 1
        if self._depth == 0:
            signal.signal(signal.SIGINT, self._usual_handler)
            self.deliver()

    def deliver(self) -> None:
        if self._pressed:
            self._pressed = False
            raise KeyboardInterrupt

    def _note(self, *_: object) -> None:
        self._pressed = True


@contextmanager
def watching_the_compiler(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once if a kernel has to be compiled, and not just loaded."""
    pending, interrupt = [notify], _HeldInterrupt()

    def notify_once() -> None:
        if pending:
            pending.pop()()

    with (
        event.install_listener("numba:compile", _Listener(notify_once, anywhere=True)),
        event.install_listener("numba:compiler_lock", _Listener(interrupt.hold, interrupt.release)),
        event.install_listener("numba:run_pass", _Listener(interrupt.deliver)),
    ):
        yield
