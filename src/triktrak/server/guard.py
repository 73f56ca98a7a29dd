"""What every request passes first: its language, Host, Origin, rate and size; and our headers."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..api.backup import LARGEST_BROWSER
from ..language import first_known, speaking
from ..rules.errors import TriktrakError
from ..service.backup import require_local_player
from ..store.backup_file import LARGEST_BACKUP
from .addresses import Addresses
from .auth import caller_of, secret_of
from .errors import refusal
from .rates import LOOPBACK, OF_A_PLAYER, OF_AN_ADDRESS, RateLimit

LARGEST_REQUEST = 16_384  # bytes; the largest that the board sends is under 1,000
LARGEST_UPLOAD = 64 << 20
_UPLOADS = ("/api/matches", "/api/collections/file", "/api/club/spreadsheet", "/api/club/records")
_LIMITS_OF_THE_OWNER = {"/api/backup": LARGEST_BROWSER, "/api/restore": LARGEST_BACKUP}
# A browser sends a cookie to every port of a host. So the pages reach the API under a path that
# names the port, and the cookie is kept to that path. This key of a request's scope holds it.
OWN_PATH = "triktrak.own_path"

_OWN_PATH = re.compile(r"/triktrak-[0-9]{0,5}(?=/api/)")
_OF_A_PROXY = re.compile(
    r"forwarded|via|x-forwarded-.*|x-original-.*|.*-(?:real|client|connecting)-ip|tailscale-.*"
)
_WISH = re.compile(r"([A-Za-z-]+)[^,;]*(?:; *q=([01](?:\.[0-9]+)?))?")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses, import_map_hash: str) -> None:
        self._app, self._addresses, self._names = app, addresses, addresses.names
        self._of_players, self._of_addresses = map(RateLimit, (OF_A_PLAYER, OF_AN_ADDRESS))
        policy = (
            "default-src 'none'",
            f"script-src 'self' '{import_map_hash}'",
            *(f"{kind}-src 'self'" for kind in ("style", "img", "font", "connect", "manifest")),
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
        own_path = found[0] if (found := _OWN_PATH.match(scope["path"])) else ""
        scope = {**scope, "path": scope["path"].removeprefix(own_path), OWN_PATH: own_path}
        with speaking(_language(headers)):
            try:
                self._check_sender(headers, scope)
                self._check_rate(scope)
                if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                    raise TriktrakError("malformed", field="'url'", reason="NUL")
                if scope["type"] == "http":
                    receive = await _with_bounded_body(headers, receive, await _limit(scope))
            except TriktrakError as error:
                if scope["type"] == "websocket":
                    return await send({"type": "websocket.close"})
                return await refusal(error)(scope, receive, send_with_headers)
            return await self._app(scope, receive, send_with_headers)

    def _check_sender(self, headers: Headers, scope: Scope) -> None:
        host, path = headers.get("host", "").lower(), scope["path"]
        if not self._addresses.is_shared and path != "/healthz" and _is_forwarded(headers, scope):
            raise TriktrakError("proxied")
        if not self._is_our_host(host):
            raise TriktrakError("foreign_host")
        origin = headers.get("origin")
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_ours = origin is None or origin.lower() in (f"http://{host}", self._addresses.url)
        if not is_ours or (from_elsewhere and path.startswith("/api/")):
            raise TriktrakError("foreign_origin")

    def _check_rate(self, scope: Scope) -> None:
        """Limit each player, and each other computer too, since secrets cost nothing to make."""
        if self._addresses.is_shared and scope["path"].startswith("/api/"):
            address = (scope.get("client") or ("",))[0]
            if address not in LOOPBACK:
                self._of_addresses.spend(address)
            self._of_players.spend(secret_of(HTTPConnection(scope)) or address)

    def _is_our_host(self, host: str) -> bool:
        """A stranger's page can point its own name at this computer, but not an address."""
        if not (match := _HOST.fullmatch(host)):
            return False
        name = match[1] or match[2]
        try:
            return (
                ipaddress.ip_address(name).is_loopback
                or bool(self._addresses.host)
                or name in self._names
            )
        except ValueError:
            return name in self._names


def _is_forwarded(headers: Headers, scope: Scope) -> bool:
    """Tell whether a proxy has passed a request on. It then seems to come from this computer."""
    # nginx adds no header unless told to. It speaks HTTP/1.0, or else puts these two first.
    first = [(name, value.lower()) for name, value in headers.items()[:2]]
    is_like_nginx = first[1:] == [("connection", "close")] and "user-agent" in headers
    return (
        any(map(_OF_A_PROXY.fullmatch, headers))
        or scope.get("http_version") == "1.0"
        or (is_like_nginx and first[0][0] == "host")
    )


def _language(headers: Headers) -> str:
    wishes = _WISH.findall(headers.get("accept-language", ""))
    weights = {tag: float(weight or 1) for tag, weight in wishes}
    return first_known(sorted(filter(weights.get, weights), key=lambda tag: -weights[tag]))


async def _limit(scope: Scope) -> int:
    """Return the size that a body may have. A stranger is refused before a backup is read."""
    if limit := _LIMITS_OF_THE_OWNER.get(scope["path"]):
        require_local_player(await caller_of(HTTPConnection(scope)))
        return limit
    return LARGEST_UPLOAD if scope["path"] in _UPLOADS else LARGEST_REQUEST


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
