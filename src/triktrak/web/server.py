"""Starting the server: its socket, its database and the browser."""

import errno
import gc
import ipaddress
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from dataclasses import replace

import uvicorn

from ..language import say
from ..rules.errors import InvalidOptionError, excerpt
from ..store import seat_rows
from ..store.database import Database
from ..store.location import open_database
from .app import create_app
from .guard import LARGEST_REQUEST
from .limits import SOCKETS
from .reach import Reach, address_on_the_network, bracketed, checked_url
from .visitors import new_local_secret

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


def make_server(database: Database, reach: Reach) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(database, reach),
        log_level="error",
        server_header=False,
        proxy_headers=reach.is_proxied,
        ws="websockets-sansio",
        ws_max_size=LARGEST_REQUEST,
        ws_per_message_deflate=False,  # it would cost each socket a third of a megabyte
        timeout_graceful_shutdown=_SECONDS_TO_STOP,
    )
    return uvicorn.Server(config)


def run_server(host: str, port: int, location: str | None, url: str | None, browse: bool) -> None:
    """Serve until Ctrl-C."""
    url = None if url is None else checked_url(url)
    with listen(host, port) as listener, closing(open_database(location)) as database:
        bound, taken = listener.getsockname()[:2]
        if port not in (0, taken):
            if url:  # the proxy would not find another
                raise InvalidOptionError("port_in_use", port=port)
            print(say("serve.busy_port", port=port))
        address = ipaddress.ip_address(bound)
        here = f"http://{'localhost' if address.is_unspecified else bracketed(bound)}:{taken}"
        reach = Reach(None if address.is_loopback else host, url, is_proxied=bool(url))
        if reach.host and not url:
            there = f"http://{address_on_the_network()}:{taken}"
            reach = replace(reach, url=there if address.is_unspecified else here)
        server, first_page = make_server(database, reach), f"{here}/"
        print(say("serve.ready", url=first_page))
        if reach.is_shared:
            print(say("serve.shared", url=f"{reach.url}/"))
            if seat_rows.has_local_games(database):
                first_page = f"{reach.url}/me#{new_local_secret(database)}"
                print(say("serve.own_games", url=first_page))
        sys.stdout.flush()
        if browse:
            failure = say("serve.no_browser")
            threading.Thread(target=_open_browser, args=(first_page, failure), daemon=True).start()
        _make_room_for_a_crowd()
        # Uvicorn stops on either signal and then raises it again; the database must still close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _make_room_for_a_crowd() -> None:
    # A full collection of thousands of tables holds up every action, and frees almost nothing.
    gc.freeze()
    gc.set_threshold(5000, 5, 5000)
    sys.setswitchinterval(0.001)  # the database's threads must not wait long for a busy loop
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * SOCKETS), most))


def _open_browser(url: str, failure: str) -> None:
    # With no display, Linux would start a text browser, which cannot show the board.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    has_display = sys.platform != "linux" or any(map(os.environ.get, signs))
    if not (has_display and webbrowser.open(url)):
        print(failure, flush=True)
