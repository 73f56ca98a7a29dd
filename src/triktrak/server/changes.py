"""The WebSocket on which a page follows a table."""

from contextlib import suppress
from functools import partial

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

    async def receive() -> str | None:
        message = await socket.receive()
        return None if message["type"] == "websocket.disconnect" else message.get("text") or ""

    await socket.accept()
    # A page cannot set the headers of a socket, so its language is in the query.
    with speaking_as_asked(language), suppress(WebSocketDisconnect):
        try:
            room = await play.visit(caller := await caller_of(socket), key)
            async with play.attending(caller, room) as changed:
                charge = partial(RateLimit(OF_A_SOCKET).spend, "")
                await Follower(caller, room, changed, send).serve(receive, charge)
        except TriktrakError as error:
            await send(Change(error=Reason.of(error)))
            await socket.close()
