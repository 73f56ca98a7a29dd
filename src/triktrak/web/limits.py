"""How much a server that is shared takes on. `docs/hosting.md` lists the same."""

import threading
import time
from collections import OrderedDict
from typing import NamedTuple

from ..service.errors import BusyError

UNFINISHED_TABLES = 50  # of a visitor
STORED_ACTIONS, STORED_MATCHES = 2_000_000, 256 << 20  # of a visitor; the second is in characters
ACTIONS_AT_A_TABLE = 100_000
BYTES_OF_AN_ACTION, BYTES_OF_A_TABLE = 200, 2000
MOST_PLIES = 3  # of a question; a deeper one would keep the bots from moving for seconds
SOCKETS = 8000  # of a server
LOOPBACK = ("127.0.0.1", "::1")  # this computer's addresses, which have no limit of their own
_REMEMBERED = 50_000


class Rate(NamedTuple):
    a_second: float
    at_once: float


OF_A_VISITOR, OF_AN_ADDRESS, OF_A_SOCKET = Rate(20, 300), Rate(100, 1500), Rate(10, 100)
# Secrets cost nothing to make, so what an address stores is limited too, in bytes.
STORED_BY_AN_ADDRESS = Rate((32 << 20) / (24 * 3600), 512 << 20)


class Allowances:
    """A bucket of tokens for each key."""

    def __init__(self, rate: Rate, refusal: str = "too_fast") -> None:
        self._rate, self._refusal, self._lock = rate, refusal, threading.Lock()
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, key: str = "", tokens: int = 1) -> None:
        with self._lock:
            now, (a_second, at_once) = time.monotonic(), self._rate
            left, since = self._buckets.pop(key, (at_once, now))
            left = min(left + (now - since) * a_second, at_once)
            self._buckets[key] = (left - tokens if left >= tokens else left), now
            if len(self._buckets) > _REMEMBERED:
                self._buckets.popitem(last=False)
        if left < tokens:
            raise BusyError(self._refusal)
