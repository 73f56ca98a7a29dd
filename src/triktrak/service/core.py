"""The service, and whoever calls it. The other modules are functions of a `Caller`."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from ..rules.game import Colour
from ..series.setup import LOCAL_PLAYER
from ..series.table import Table
from ..store.decisions import DecisionRepository
from ..store.matches import MatchRepository
from ..store.players import PlayerRepository
from ..store.rollouts import RolloutRepository
from ..store.series import SeriesRepository
from ..store.store import Store
from .clock import Clock
from .errors import ForbiddenError
from .pool import Answer, Job, Pool, Priority, Worker
from .reviews import Reviews
from .rollout_queues import RolloutQueues
from .rooms import Rooms

NOBODY = ""  # the player of a caller who has shown no secret


class Service:
    """The application. Its background work runs inside `async with`.

    Its coroutines belong to one event loop. Its plain functions may wait for the database, and
    a host may call those from any thread.
    """

    url: str | None = None  # at which other players find it, if they can

    def __init__(
        self, store: Store, evaluators: Sequence[Worker], clock: Clock, autoplay: bool = True
    ) -> None:
        self.store, self.pool, self.clock = store, Pool(evaluators), clock
        self.rooms = Rooms(store, self.pool, clock, autoplay)
        self.reviews = Reviews(store, self.pool)
        self.rollouts = RolloutQueues(store, self.pool)

    async def __aenter__(self) -> Self:
        self.reviews.loop = asyncio.get_running_loop()
        self.rollouts.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [
            *self.reviews.tasks,
            *self.rollouts.tasks,
            *filter(None, (room.autoplay for room in self.rooms.values())),
        ]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


@dataclass(frozen=True)
class Caller:
    """Who is using the service. On a private server, every browser has the same `owner`."""

    service: Service
    owner: str = LOCAL_PLAYER  # of tables at one screen, and of matches and drills
    player: str = LOCAL_PLAYER  # who holds seats at live tables
    address: str = ""  # stands for a caller who is NOBODY, when engine time is shared out
    charge: Callable[[int], None] | None = None  # if storage is limited: takes bytes, or raises

    def require_secret(self) -> str:
        """Return the owner. Raise for a caller who has shown no secret, and so can keep nothing."""
        if self.owner == NOBODY:
            raise ForbiddenError("no_secret")
        return self.owner

    @property
    def series(self) -> SeriesRepository:
        return SeriesRepository(self.service.store.database, self.owner, self.player)

    @property
    def matches(self) -> MatchRepository:
        return MatchRepository(self.service.store.database, self.require_secret())

    @property
    def decisions(self) -> DecisionRepository:
        return DecisionRepository(self.service.store.database, self.require_secret())

    @property
    def rollouts(self) -> RolloutRepository:
        return RolloutRepository(self.service.store.database, self.require_secret())

    @property
    def players(self) -> PlayerRepository:
        return PlayerRepository(self.service.store.database)

    def colours(self, table: Table) -> list[Colour]:
        """List the colours for which this caller may act."""
        if table.setup.live:
            # In a table that has come from a backup, the owner holds the seat.
            own = (self.player, self.owner) if table.is_over else (self.player,)
            return [colour for colour, player in table.holders.items() if player in own]
        return list(Colour) if table.setup.owner == self.owner else []

    async def ask(
        self, job: Job[Answer], is_long: bool = False, priority: Priority = Priority.QUESTION
    ) -> Answer:
        """Run a job with an evaluator, when it is this caller's turn."""
        return await self.service.pool.run(self.player or self.address, priority, job, is_long)
