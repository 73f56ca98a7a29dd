"""Starting the server: its socket, its database and the browser."""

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
from ..listening import bracketed, listen
from ..rules.errors import InvalidOptionError
from ..store import player_rows
from ..store.database import Database
from ..store.location import open_database
from .app import create_app
from .guard import LARGEST_REQUEST
from .limits import SOCKETS
from .reach import Reach, address_on_the_network, checked_url
from .visitors import new_local_secret

_SECONDS_TO_STOP = 3
_ENTRANCES = 1 if sys.platform == "win32" else 32  # Windows has no uvloop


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


def run_server(
    host: str, port: int, location: str | None, url: str | None, browse: bool, renews_link: bool
) -> None:
    """Serve until Ctrl-C."""
    url = None if url is None else checked_url(url)
    with (
        listen(host, port, or_another=True) as listener,
        closing(open_database(location)) as database,
    ):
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
        has_link = player_rows.has_local_key(database)
        needs_link = reach.is_shared and not has_link and player_rows.has_local_games(database)
        if needs_link or renews_link:
            first_page = f"{reach.url or here}/me#{new_local_secret(database)}"
            print(say("serve.own_games", url=first_page))
        elif reach.is_shared and has_link:
            print(say("serve.has_link"))
        sys.stdout.flush()
        if browse:
            failure = say("serve.no_browser")
            threading.Thread(target=_open_browser, args=(first_page, failure), daemon=True).start()
        _make_room_for_a_crowd()
        # Uvicorn stops on either signal and then raises it again; the database must still close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run(_entrances(listener))


def _entrances(listener: socket.socket) -> list[socket.socket]:
    """In one round, uvloop lets in one visitor at each socket, and a busy server has long rounds.

    With one, a crowd that came back after a restart would wait until it gave up, again and again.
    """
    return [listener, *(listener.dup() for _ in range(_ENTRANCES - 1))]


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
