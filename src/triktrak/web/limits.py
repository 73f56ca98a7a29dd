"""How much a server that is shared takes on. `docs/hosting.md` lists the same."""

import time
from collections import OrderedDict
from typing import NamedTuple

from ..rules.errors import BusyError

UNFINISHED_TABLES = 50  # of a visitor
MOST_PLIES = 3  # of a question; a deeper one would keep the bots from moving for seconds
SOCKETS = 8000  # of a server
_REMEMBERED = 50_000


class Rate(NamedTuple):
    a_second: float
    at_once: float


OF_A_VISITOR, OF_AN_ADDRESS, OF_A_SOCKET = Rate(20, 300), Rate(100, 1500), Rate(10, 100)


class Allowances:
    """A bucket of tokens for each key."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, key: str = "") -> None:
        now, (a_second, at_once) = time.monotonic(), self._rate
        left, since = self._buckets.pop(key, (at_once, now))
        left = min(left + (now - since) * a_second, at_once)
        self._buckets[key] = (left - 1 if left >= 1 else left), now
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        if left < 1:
            raise BusyError("too_fast")
