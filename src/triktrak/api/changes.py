"""Following a table: a message for each change, and an answer to each action that is sent."""

import asyncio
from collections.abc import Awaitable, Callable

from pydantic import TypeAdapter, ValidationError

from ..rules.errors import TriktrakError
from ..rules.position import Play
from ..service.core import Caller
from ..service.rooms import Room
from ..store.errors import NotFoundError
from .errors import Reason, malformed
from .tables import AnyAction, perform
from .views.table import (
    ClockView,
    InvitationView,
    SetupView,
    TableView,
    clock_view,
    invitation_view,
    table_view,
)
from .views.view import View

_ACTIONS: TypeAdapter[AnyAction] = TypeAdapter(AnyAction)


class Answer(View):
    error: Reason | None = None
    clock: ClockView | None = None  # in the answer to a ping, while one is running


class Change(View):
    table: TableView | None = None
    invitation: InvitationView | None = None
    error: Reason | None = None
    engine_is_ready: bool = False
    answer: Answer | None = None  # to the oldest action that has had none


class Follower:
    """A page with a table open. `changed` is from `Rooms.watching`; `send` must write JSON."""

    def __init__(
        self,
        caller: Caller,
        room: Room,
        changed: asyncio.Event,
        send: Callable[[object], Awaitable[None]],
    ) -> None:
        self._caller, self._room, self._changed, self._send = caller, room, changed, send
        self._last_sent: tuple[Play, int] | None = None  # and how many plays that made
        self._setup: SetupView | None = None  # it no longer changes once a game has begun

    async def serve(
        self,
        receive: Callable[[], Awaitable[str | None]],
        charge: Callable[[], None] = lambda: None,
    ) -> None:
        """Send each change and answer each message, until `receive` gives None."""
        async with asyncio.TaskGroup() as tasks:
            sender = tasks.create_task(self._send_changes())
            while (text := await receive()) is not None:
                try:
                    charge()
                    await self._answer(text)
                except TriktrakError as error:
                    await self._send({"answer": Answer(error=Reason.of(error))})
            sender.cancel()

    async def _send_changes(self) -> None:
        self._changed.set()
        while await self._changed.wait():
            if self._changed.is_set():  # else the change has gone out with an answer
                await self._send_table()

    async def _answer(self, text: str) -> None:
        if text == "ping":  # a page cannot see the pings of the WebSocket protocol
            return await self._send({"answer": self._running_clock()})
        try:
            action = _ACTIONS.validate_json(text)
        except ValidationError as error:
            raise malformed(error.errors()[0]) from error
        await perform(self._caller, self._room.table.setup.id, action)
        return await self._send_table(Answer())

    def _running_clock(self) -> dict[str, ClockView]:
        """Set a page's clock right, after an outage so short that its socket has lasted."""
        room = self._room
        is_current = room.table.awaited and not (room.error or self._changed.is_set())
        clock = clock_view(self._caller, room.table) if is_current else None
        return {"clock": clock} if clock else {}

    async def _send_table(self, answer: Answer | None = None) -> None:
        caller, room, table = self._caller, self._room, self._room.table
        caller.service.rooms.note_readiness(room)
        self._changed.clear()
        reason = Reason.of(room.error) if room.error else None
        change = Change(error=reason, engine_is_ready=room.engine_is_ready, answer=answer)
        is_deleted = isinstance(room.error, NotFoundError)
        if table.games and not is_deleted:
            known = self._count_known(table.game.plays)
            change.table = table_view(caller, room, known, self._setup)
            self._setup = change.table.setup
        elif not is_deleted:
            change.invitation = invitation_view(caller, room)
        await self._send(change)

    def _count_known(self, plays: tuple[Play, ...]) -> int:
        last, count = self._last_sent or (None, 0)
        self._last_sent = (plays[-1], len(plays)) if plays else None
        return count if 0 < count <= len(plays) and plays[count - 1] is last else 0
