"""The WebSocket on which a page follows a table."""

import asyncio
from contextlib import suppress
from functools import partial

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ..api.changes import Change, Follower
from ..api.errors import Reason
from ..api.requests import speaking_as_asked
from ..rules.errors import TriktrakError
from ..service import play
from .auth import caller_of, device_in, user_agent_of
from .rates import OF_A_SOCKET, RateLimit

router = APIRouter()


@router.websocket("/tables/{key}/changes")
async def changes(socket: WebSocket, key: str, language: str = "") -> None:
    async def send(message: object) -> None:
        text = orjson.dumps(message, vars, orjson.OPT_NON_STR_KEYS).decode()  # pydantic is slower
        with suppress(WebSocketDisconnect, RuntimeError):  # closed, as the reader will soon learn
            await socket.send_text(text)

    async def receive(revoked: asyncio.Event) -> str | None:
        message = await socket.receive()
        is_over = revoked.is_set() or message["type"] == "websocket.disconnect"
        return None if is_over else message.get("text") or ""

    async def refuse(error: TriktrakError) -> None:
        await send(Change(error=Reason.of(error)))
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close()

    async def close_when(revoked: asyncio.Event) -> None:
        await revoked.wait()
        await refuse(TriktrakError("signed_out"))

    await socket.accept()
    # A page cannot set the headers of a socket, so its language is in the query.
    with speaking_as_asked(language), suppress(WebSocketDisconnect):
        try:
            room = await play.visit(caller := await caller_of(socket), key)
            with socket.state.devices.watching(device_in(socket), user_agent_of(socket)) as revoked:
                async with play.attending(caller, room) as changed, asyncio.TaskGroup() as tasks:
                    closer = tasks.create_task(close_when(revoked))
                    charge = partial(RateLimit(OF_A_SOCKET).spend, "")
                    follower = Follower(caller, room, changed, send)
                    await follower.serve(partial(receive, revoked), charge)
                    closer.cancel()
        except TriktrakError as error:
            await refuse(error)
