"""The WebSocket on which a page follows a table."""

import asyncio
from contextlib import suppress

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ..api.changes import Change, Follower
from ..api.errors import Reason
from ..api.requests import speaking_as_asked
from ..rules.errors import TriktrakError
from ..service import play
from .auth import caller_of
from .rates import OF_A_SOCKET, RateLimit

router = APIRouter()


@router.websocket("/tables/{key}/changes")
async def changes(socket: WebSocket, key: str, language: str = "") -> None:
    async def send(message: object) -> None:
        text = orjson.dumps(message, vars, orjson.OPT_NON_STR_KEYS).decode()  # pydantic is slower
        with suppress(WebSocketDisconnect, RuntimeError):  # closed, as the reader will soon learn
            await socket.send_text(text)

    await socket.accept()
    # A page cannot set the headers of a socket, so its language is in the query.
    with speaking_as_asked(language), suppress(WebSocketDisconnect):
        try:
            room = await play.visit(caller := await caller_of(socket), key)
            with caller.service.rooms.watching(room, caller.player) as changed:
                await _serve(socket, Follower(caller, room, changed, send))
        except TriktrakError as error:
            await send(Change(error=Reason.of(error)))
            await socket.close()


async def _serve(socket: WebSocket, follower: Follower) -> None:
    rate = RateLimit(OF_A_SOCKET)
    async with asyncio.TaskGroup() as tasks:
        sender = tasks.create_task(follower.send_changes())
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            try:
                rate.spend("")
                await follower.receive(message.get("text") or "")
            except TriktrakError as error:
                await follower.refuse(error)
        sender.cancel()
