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
from ..series.setup import LOCAL_PLAYER
from ..service.club.joining import found_club
from ..service.limits import WATCHERS
from ..service.players import new_local_link
from ..store.database import Database
from ..store.location import open_database
from ..store.players import PlayerRepository
from .addresses import Addresses, address_on_the_network, checked_url
from .app import create_app
from .guard import LARGEST_REQUEST

_SECONDS_TO_STOP = 3
_LISTENERS = 1 if sys.platform == "win32" else 32  # Windows has no uvloop


def make_server(database: Database, addresses: Addresses) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(database, addresses),
        log_level="error",
        server_header=False,
        proxy_headers=addresses.is_proxied,
        ws="websockets-sansio",
        ws_max_size=LARGEST_REQUEST,
        ws_per_message_deflate=False,  # it would cost each socket a third of a megabyte
        timeout_graceful_shutdown=_SECONDS_TO_STOP,
    )
    return uvicorn.Server(config)


def run_server(
    host: str,
    port: int,
    location: str | None,
    url: str | None,
    browse: bool,
    renews_link: bool,
    club: str | None,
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
        addresses = Addresses(None if address.is_loopback else host, url, is_proxied=bool(url))
        if addresses.host and not url:
            there = f"http://{address_on_the_network()}:{taken}"
            addresses = replace(addresses, url=there if address.is_unspecified else here)
        secret = found_club(database, club, renews_link)
        server, first_page = make_server(database, addresses), f"{here}/"
        print(say("serve.ready", url=first_page))
        if addresses.is_shared:
            print(say("serve.shared", url=f"{addresses.url}/"))
        players = PlayerRepository(database)
        has_link = players.load(LOCAL_PLAYER).devices > 0
        needs_link = addresses.is_shared and not has_link and players.has_games(LOCAL_PLAYER)
        if needs_link or renews_link:
            first_page = f"{addresses.url or here}/me#{new_local_link(players)}"
            print(say("serve.own_games", url=first_page))
        elif addresses.is_shared and has_link:
            print(say("serve.has_link"))
        if secret:
            first_page = f"{addresses.url or here}/club/join#{secret}"
            print(say("serve.club", url=first_page))
        if club and not addresses.is_shared:
            print(say("serve.club_unshared"))
        sys.stdout.flush()
        if browse:
            failure = say("serve.no_browser")
            threading.Thread(target=_open_browser, args=(first_page, failure), daemon=True).start()
        _tune_for_many_tables()
        # Uvicorn stops on either signal and then raises it again; the database must still close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run(_listeners(listener))


def _listeners(listener: socket.socket) -> list[socket.socket]:
    """Duplicate a socket, since uvloop accepts only one connection on each in a turn of its loop.

    On a busy server with one, those who came back after a restart would wait until they gave up.
    """
    return [listener, *(listener.dup() for _ in range(_LISTENERS - 1))]


def _tune_for_many_tables() -> None:
    # A full collection of thousands of tables holds up every action, and frees almost nothing.
    gc.freeze()
    gc.set_threshold(25_000, 2, 2500)  # Most objects are then freed before they are first visited.
    sys.setswitchinterval(0.001)  # the database's threads must not wait long for a busy loop
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * WATCHERS), most))


def _open_browser(url: str, failure: str) -> None:
    # With no display, Linux would start a text browser, which cannot show the board.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    has_display = sys.platform != "linux" or any(map(os.environ.get, signs))
    if not (has_display and webbrowser.open(url)):
        print(failure, flush=True)
