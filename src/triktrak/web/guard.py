"""What every request passes first: its language, Host, Origin and size; and our own headers."""

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..language import first_known, speaking
from ..rules.errors import TriktrakError
from .refusals import refusal

LARGEST_REQUEST = 16_384  # bytes; the largest that the board sends is under 1,000
LARGEST_UPLOAD, _UPLOADS = 64 << 20, "/api/matches"

_WISH = re.compile(r"([A-Za-z-]+)[^,;]*(?:; *q=([01](?:\.[0-9]+)?))?")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


class Guard:
    """`open_as` is the host's name, if the server listens beyond loopback."""

    def __init__(self, app: ASGIApp, open_as: str | None, import_map_hash: str) -> None:
        self._app, self._is_open = app, open_as is not None
        self._names = {"localhost"}
        if open_as is not None:
            machine = socket.gethostname().lower()
            self._names |= {open_as.lower(), machine, f"{machine}.local"}
        policy = (
            "default-src 'none'",
            f"script-src 'self' '{import_map_hash}'",
            *(f"{kind}-src 'self'" for kind in ("style", "img", "connect")),
            *(f"{kind} 'none'" for kind in ("base-uri", "form-action", "frame-ancestors")),
            "require-trusted-types-for 'script'",
        )
        self._headers = {
            "Content-Security-Policy": "; ".join(policy),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        headers = Headers(scope=scope)
        with speaking(_language(headers)):
            try:
                self._check_sender(headers, scope["path"])
                if scope["type"] == "http":
                    limit = LARGEST_UPLOAD if scope["path"] == _UPLOADS else LARGEST_REQUEST
                    receive = await _with_bounded_body(headers, receive, limit)
            except TriktrakError as error:
                if scope["type"] == "websocket":
                    return await send({"type": "websocket.close"})
                return await refusal(error)(scope, receive, send_with_headers)
            return await self._app(scope, receive, send_with_headers)

    def _check_sender(self, headers: Headers, path: str) -> None:
        host = headers.get("host", "").lower()
        if not self._is_our_host(host):
            raise TriktrakError("foreign_host")
        origin = headers.get("origin")
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if (origin is not None and origin.lower() != f"http://{host}") or (
            from_elsewhere and path.startswith("/api/")
        ):
            raise TriktrakError("foreign_origin")

    def _is_our_host(self, host: str) -> bool:
        """A stranger's page can point its own name at this computer, but not an address."""
        if not (match := _HOST.fullmatch(host)):
            return False
        name = match[1] or match[2]
        try:
            return ipaddress.ip_address(name).is_loopback or self._is_open
        except ValueError:
            return name in self._names


def _language(headers: Headers) -> str:
    wishes = _WISH.findall(headers.get("accept-language", ""))
    weights = {tag: float(weight or 1) for tag, weight in wishes}
    return first_known(sorted(filter(weights.get, weights), key=lambda tag: -weights[tag]))


async def _with_bounded_body(headers: Headers, receive: Receive, limit: int) -> Receive:
    """Read a request's body, which must be within the limit, and hand it on."""
    too_large = TriktrakError("request_too_large", limit=limit)
    if int(headers.get("content-length", 0)) > limit:
        raise too_large
    messages: list[Message] = []
    size = 0
    while not messages or messages[-1].get("more_body"):
        messages.append(await receive())
        if (size := size + len(messages[-1].get("body", b""))) > limit:
            raise too_large

    async def replay() -> Message:
        return messages.pop(0) if messages else await receive()

    return replay
