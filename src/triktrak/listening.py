"""Opening the sockets on which servers wait for clients."""

import errno
import socket

from .rules.errors import InvalidOptionError, excerpt

_PORTS_TO_TRY = 20


def listen(host: str, port: int, or_another: bool = False) -> socket.socket:
    """Return a listening socket. With `or_another`, a busy port gives way to a free one."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), 0, type=socket.SOCK_STREAM)[0]
        for candidate in range(port, min(port + _PORTS_TO_TRY, 2**16)):
            try:
                return _bind(address[0], candidate, family)
            except OSError as error:
                if error.errno != errno.EADDRINUSE or not or_another:
                    raise
        return _bind(address[0], 0, family)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InvalidOptionError("port_is_busy", port=port) from error
        reason = getattr(error, "strerror", None) or str(error)
        raise InvalidOptionError("cannot_listen", host=excerpt(host), reason=reason) from error


def _bind(address: object, port: int, family: int) -> socket.socket:
    listener = socket.create_server((address, port), family=family)
    # Asyncio sets this only on sockets of its own making; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name
