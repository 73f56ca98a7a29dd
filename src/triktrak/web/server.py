"""Starting the server: its socket, its database and the browser."""

import errno
import ipaddress
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from ..language import say
from ..rules.errors import InvalidOptionError, excerpt
from ..store.database import Database
from .app import create_app
from .guard import LARGEST_REQUEST

_PORTS_TO_TRY = 20
_SECONDS_TO_STOP = 3


def listen(host: str, port: int) -> socket.socket:
    """A socket on this port, or the next that is free, or any."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), 0, type=socket.SOCK_STREAM)[0]
        for candidate in range(port, min(port + _PORTS_TO_TRY, 2**16)):
            try:
                return _bind(address[0], candidate, family)
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
        return _bind(address[0], 0, family)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InvalidOptionError("cannot_listen", host=excerpt(host), reason=reason) from error


def _bind(address: object, port: int, family: int) -> socket.socket:
    listener = socket.create_server((address, port), family=family)
    # Asyncio sets this only on sockets of its own making; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(database: Database, open_as: str | None = None) -> uvicorn.Server:
    """`open_as` is the host's name, if the server listens beyond loopback."""
    config = uvicorn.Config(
        create_app(database, open_as),
        log_level="error",
        server_header=False,
        proxy_headers=False,
        ws="websockets-sansio",
        ws_max_size=LARGEST_REQUEST,
        timeout_graceful_shutdown=_SECONDS_TO_STOP,
    )
    return uvicorn.Server(config)


def run_server(host: str, port: int, path: Path, open_browser: bool) -> None:
    """Serve until Ctrl-C."""
    with listen(host, port) as listener, closing(Database(path)) as database:
        bound, taken = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        server = make_server(database, None if address.is_loopback else host)
        name = "localhost" if address.is_unspecified else f"[{bound}]" if ":" in bound else bound
        url = f"http://{name}:{taken}/"
        if port not in (0, taken):
            print(say("serve.busy_port", port=port))
        if not address.is_loopback:
            print(say("serve.open_to_all"))
        print(say("serve.ready", url=url), flush=True)
        if open_browser:
            failure = say("serve.no_browser")
            threading.Thread(target=_open_browser, args=(url, failure), daemon=True).start()
        # Uvicorn stops on either signal and then raises it again; the database must still close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _open_browser(url: str, failure: str) -> None:
    # With no display, Linux would start a text browser, which cannot show the board.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    has_display = sys.platform != "linux" or any(map(os.environ.get, signs))
    if not (has_display and webbrowser.open(url)):
        print(failure, flush=True)
