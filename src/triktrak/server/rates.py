"""The rates to which a shared server holds its clients. `docs/hosting.md` lists the same."""

from datetime import timedelta

from throttled import MemoryStore, Quota, Throttled, per_duration, per_sec

from ..service.errors import BusyError

LOOPBACK = ("127.0.0.1", "::1")  # this computer's addresses, which have no limit of their own
OF_A_PLAYER, OF_AN_ADDRESS, OF_A_SOCKET = per_sec(20, 300), per_sec(100, 1500), per_sec(10, 100)
# Secrets cost nothing to make, so what an address stores is limited too, in bytes.
STORED_BY_AN_ADDRESS = per_duration(timedelta(days=1), 32 << 20, 512 << 20)


class RateLimit:
    """A token bucket for each of the latest keys. The `limits` package scans all keys too often."""

    def __init__(self, quota: Quota, refusal: str = "too_fast") -> None:
        store, self._refusal = MemoryStore(options={"MAX_SIZE": 50_000}), refusal
        self._buckets = Throttled(using="token_bucket", quota=quota, store=store)

    def spend(self, key: str, tokens: int = 1) -> None:
        if self._buckets.limit(key or "-", tokens).limited:
            raise BusyError(self._refusal)
