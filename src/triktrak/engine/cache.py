"""The results of earlier searches, within a limit on memory."""

import numpy as np

from .kernels.layout import BOARD, Bytes, Floats

_BYTES_AN_ENTRY = 320  # at most, including Python's overhead


class Cache:
    """Prospects, keyed by the board and a prefix that names the rules, stakes and depth.

    Prospects depend on nothing else, so a hit cannot change an answer. New entries go into the
    young half. When that is full, it replaces the old half. Threads may share a cache.
    """

    def __init__(self, megabytes: int) -> None:
        self._half = (megabytes << 20) // _BYTES_AN_ENTRY // 2
        self._young: dict[bytes, bytes] = {}
        self._old: dict[bytes, bytes] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_young": {}, "_old": {}}

    def fetch(self, prefix: bytes, boards: Bytes, prospects: Floats) -> list[int]:
        """Fill in the prospects that are known, and return the rows of the others."""
        missing = []
        for row, key in enumerate(_keys(prefix, boards)):
            if found := self._young.get(key) or self._old.get(key):
                prospects[row] = np.frombuffer(found, np.float32)
            else:
                missing.append(row)
        return missing

    def keep(self, prefix: bytes, boards: Bytes, prospects: Floats) -> None:
        if not self._half:
            return
        for key, found in zip(_keys(prefix, boards), prospects, strict=True):
            if len(self._young) >= self._half:
                self._old, self._young = self._young, {}
            self._young[key] = found.tobytes()


def _keys(prefix: bytes, boards: Bytes) -> list[bytes]:
    data = boards.tobytes()
    return [prefix + data[at : at + BOARD] for at in range(0, len(data), BOARD)]
