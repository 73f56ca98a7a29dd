"""Sharing the evaluators fairly. A bot's move goes first, and all other work takes turns."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from ..engine.evaluator import Evaluator
from ..rules.ruleset import Ruleset
from . import limits
from .errors import BusyError

Answer = TypeVar("Answer")
Job = Callable[[Evaluator], Answer]  # it must be picklable, as a worker may be another process


class Worker(Protocol):
    """An evaluator, wherever it runs. It is given one job at a time."""

    async def run(self, job: Job[Answer]) -> Answer: ...

    def is_ready(self, rules: Ruleset) -> bool:
        """Tell whether a game is loaded. Asking sets the loading going."""


class LocalWorker:
    """An evaluator in the caller's own thread, which is made when it is first needed."""

    def __init__(self, make: Callable[[], Evaluator]) -> None:
        self._evaluator = cache(make)

    async def run(self, job: Job[Answer]) -> Answer:
        return job(self._evaluator())

    def is_ready(self, rules: Ruleset) -> bool:
        return True


class Priority(IntEnum):
    MOVE = 0  # of a bot
    HINT = 1  # for a player at a table
    QUESTION = 2  # about a position, for which somebody waits
    REVIEW = 3  # in the background
    ROLLOUT = 4  # that is kept, in the background too


class _Account(NamedTuple):
    priority: Priority
    player: str


@dataclass(eq=False)
class _Ticket:
    account: _Account
    is_long: bool
    worker: asyncio.Future[Worker]


class Pool:
    """Each kind of work of each player has an account. The one that has had least time goes next.

    Jobs should be short. One that cannot be cut into slices must say that it `is_long`.
    """

    def __init__(self, workers: Sequence[Worker]) -> None:
        self._workers = workers
        self._waiting: list[_Ticket] = []
        self._running: dict[Worker, _Ticket] = {}
        self._seconds: dict[
            _Account, float
        ] = {}  # by which an account is ahead of the least served

    @property
    def share(self) -> int:
        """How many workers one account can have at once."""
        return max(len(self._workers) - 1, 1)

    def is_ready(self, rules: Ruleset) -> bool:
        return self._workers[0].is_ready(rules)

    async def run(
        self, player: str, priority: Priority, job: Job[Answer], is_long: bool = False
    ) -> Answer:
        account = _Account(priority, player)
        alike = [each.account for each in self._waiting if each.account.priority is priority]
        if (
            len(alike) >= limits.WAITING_JOBS
            or alike.count(account) >= limits.WAITING_JOBS_OF_A_PLAYER
        ):
            raise BusyError("engine_busy")
        self._waiting.append(ticket := _Ticket(account, is_long, asyncio.Future()))
        try:
            self._hand_out()
            worker, began = await ticket.worker, time.monotonic()
            try:
                return await worker.run(job)
            finally:
                self._seconds[account] = self._seconds.get(account, 0) + time.monotonic() - began
        finally:
            self._waiting = [each for each in self._waiting if each is not ticket]
            self._running = {one: each for one, each in self._running.items() if each is not ticket}
            # Not at once, so that the caller's next slice can compete for the same worker.
            asyncio.get_running_loop().call_soon(self._hand_out)

    def _hand_out(self) -> None:
        while free := [worker for worker in self._workers if worker not in self._running]:
            tickets = [each for each in self._waiting if self._may_start(each, len(free))]
            if not (ticket := min(tickets, key=self._rank, default=None)):
                return
            self._waiting.remove(ticket)
            self._running[free[0]] = ticket
            ticket.worker.set_result(free[0])
            # Time is counted from this account's, so that nobody is owed for having been idle.
            if ticket.account.priority is not Priority.MOVE and (
                start := self._seconds.get(ticket.account)
            ):
                self._seconds = {
                    each: had - start for each, had in self._seconds.items() if had > start
                }

    def _rank(self, ticket: _Ticket) -> tuple[bool, float, Priority]:
        account = ticket.account
        return (
            account.priority is not Priority.MOVE,
            self._seconds.get(account, 0),
            account.priority,
        )

    def _may_start(self, ticket: _Ticket, free: int) -> bool:
        """The last free worker is kept from an account that has one, and from a second long job."""
        rivals = (
            each.account == ticket.account or (each.is_long and ticket.is_long)
            for each in self._running.values()
        )
        is_welcome = free > 1 or ticket.account.priority is Priority.MOVE or not any(rivals)
        return is_welcome and not ticket.worker.cancelled()
