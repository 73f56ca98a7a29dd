"""Who can reach the server, and at what address."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from ..listening import bracketed
from ..rules.errors import InvalidOptionError, excerpt


@dataclass(frozen=True)
class Addresses:
    """With neither field, the server is private: only this computer can reach it."""

    host: str | None = None  # as it was given, if the server listens beyond loopback
    url: str | None = None  # at which others find it
    is_proxied: bool = False

    @property
    def is_shared(self) -> bool:
        return bool(self.host or self.url)

    @property
    def names(self) -> set[str]:
        """The host names to which the server answers."""
        names = {"localhost", urlsplit(self.url or "").hostname or "localhost"}
        if self.host:
            machine = socket.gethostname().lower()
            names |= {self.host.lower(), machine, f"{machine}.local"}
        return names


def checked_url(text: str) -> str:
    """Return the origin that a URL names, as a browser would write it."""
    try:
        parts = urlsplit(text.strip().rstrip("/"))
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port or usual_port
    except (ValueError, KeyError):
        name = ""
    if not name or any((parts.path, parts.query, parts.fragment, parts.username)):
        raise InvalidOptionError("bad_url", text=excerpt(text))
    return f"{parts.scheme}://{bracketed(name)}" + f":{port}" * (port != usual_port)


def address_on_the_network() -> str:
    """Guess the address at which others find us. Home routers give 192.168, and Docker 172."""
    found = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))
    return usable[0] if usable else socket.gethostname()
