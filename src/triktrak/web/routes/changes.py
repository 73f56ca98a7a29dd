"""A socket that sends a table whenever it changes, and takes actions at it."""

import asyncio
from contextlib import nullcontext, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, TypeAdapter, ValidationError

from ...language import first_known, speaking
from ...rules.errors import TriktrakError
from ...rules.position import Play
from ...store.errors import NotFoundError
from ..hall import Hall
from ..limits import OF_A_SOCKET, Allowances
from ..refusals import Reason, malformed
from ..room import Room
from ..views.table import InvitationView, TableView, invitation_view, table_view
from ..visitors import Door, Visitor
from .common import TheHall
from .tables import Sent, perform

router = APIRouter()

_ACTIONS: TypeAdapter[Sent] = TypeAdapter(Sent)


class Answer(BaseModel):
    error: Reason | None = None


class Change(BaseModel):
    table: TableView | None = None
    invitation: InvitationView | None = None
    error: Reason | None = None
    engine_is_ready: bool = False
    answer: Answer | None = None  # to the oldest action that has had none


class _Line:
    def __init__(self, socket: WebSocket, hall: Hall, room: Room, visitor: Visitor) -> None:
        self._socket, self._hall, self._room, self._visitor = socket, hall, room, visitor
        self._last_sent: tuple[Play, int] | None = None  # and how many plays that made

    async def send_changes(self, changed: asyncio.Event) -> None:
        while await changed.wait():
            if changed.is_set():  # else it went with an answer
                await self._send(changed)

    async def take_actions(self, changed: asyncio.Event) -> None:
        key, allowance = self._room.table.setup.id, Allowances(OF_A_SOCKET)
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            try:
                allowance.spend()
                if message.get("text") == "ping":  # a page cannot see the protocol's own
                    await self._write('{"answer":{}}')
                    continue
                await perform(self._hall, key, self._visitor, _read(message.get("text") or ""))
            except TriktrakError as error:
                refused = Change(answer=Answer(error=Reason.of(error)))
                await self._write(refused.model_dump_json(exclude_unset=True))
            else:
                await self._send(changed, Answer())

    async def _send(self, changed: asyncio.Event, answer: Answer | None = None) -> None:
        room, table = self._room, self._room.table
        room.set_warmth(self._hall.is_warm(table))
        changed.clear()
        reason = Reason.of(room.trouble) if room.trouble else None
        change = Change(error=reason, engine_is_ready=room.is_warm, answer=answer)
        is_deleted = isinstance(room.trouble, NotFoundError)
        if table.games and not is_deleted:
            now, known = self._hall.uptime.now(), self._count_known(table.game.plays)
            change.table = table_view(room, self._visitor, now, known)
        elif not is_deleted:
            change.invitation = invitation_view(table, self._visitor)
        await self._write(change.model_dump_json())

    async def _write(self, text: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # closed, as the reader will soon learn
            await self._socket.send_text(text)

    def _count_known(self, plays: tuple[Play, ...]) -> int:
        last, count = self._last_sent or (None, 0)
        self._last_sent = (plays[-1], len(plays)) if plays else None
        return count if 0 < count <= len(plays) and plays[count - 1] is last else 0


def _read(text: str) -> Sent:
    try:
        return _ACTIONS.validate_json(text)
    except ValidationError as error:
        raise malformed(error.errors()[0]) from error


@router.websocket("/tables/{key}/changes")
async def changes(socket: WebSocket, key: str, hall: TheHall, language: str = "") -> None:
    await socket.accept()
    # A page cannot set the headers of a socket.
    with (
        speaking(first_known([language])) if language else nullcontext(),
        suppress(WebSocketDisconnect),
    ):
        try:
            door: Door = socket.state.door
            visitor = await door.visitor(socket)
            await _serve(socket, hall, await hall.room(key, visitor), visitor)
        except TriktrakError as error:
            await socket.send_text(Change(error=Reason.of(error)).model_dump_json())
            await socket.close()


async def _serve(socket: WebSocket, hall: Hall, room: Room, visitor: Visitor) -> None:
    line = _Line(socket, hall, room, visitor)
    with hall.watching(room, visitor) as changed:
        changed.set()
        async with asyncio.TaskGroup() as tasks:
            sender = tasks.create_task(line.send_changes(changed))
            await line.take_actions(changed)
            sender.cancel()
