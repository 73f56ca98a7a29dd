"""Sending a table to each open page, whenever it changes."""

import asyncio
from contextlib import nullcontext, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel

from ...language import first_known, speaking
from ...rules.errors import TriktrakError
from ..hall import Hall
from ..refusals import Reason
from ..views.table import TableView, table_view
from .common import TheHall

router = APIRouter()

# A terminal or a second server can change the table too, and tells nobody.
_SECONDS_BETWEEN_LOOKS = 1


class Change(BaseModel):
    table: TableView | None
    error: Reason | None
    engine_is_ready: bool


@router.websocket("/tables/{key}/changes")
async def changes(socket: WebSocket, key: str, hall: TheHall, language: str = "") -> None:
    await socket.accept()
    # A page cannot set the headers of a socket.
    with speaking(first_known([language])) if language else nullcontext():
        sender = asyncio.create_task(_send_changes(socket, key, hall))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sender.cancel()
        with suppress(asyncio.CancelledError, WebSocketDisconnect):
            await sender


async def _send_changes(socket: WebSocket, key: str, hall: Hall) -> None:
    sent = None
    with hall.watching(key) as changed:
        while True:
            changed.clear()
            try:
                table, trouble = await hall.table(key), hall.trouble(key)
            except TriktrakError as error:
                table, trouble = None, error
            reason = Reason.of(trouble) if trouble else None
            ready = bool(table and hall.engine.is_ready(table.game.rules))
            if sent != (state := (table and table.version, reason, ready)):
                sent = state
                view = await asyncio.to_thread(table_view, table) if table else None
                change = Change(table=view, error=reason, engine_is_ready=ready)
                await socket.send_text(change.model_dump_json())
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_BETWEEN_LOOKS):
                    await changed.wait()
