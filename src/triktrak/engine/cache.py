"""What searches have already found, within a bound on memory."""

import numpy as np

from .kernels.layout import BOARD, Bytes, Floats

_BYTES_AN_ENTRY = 320  # as Python holds it, at most


class Cache:
    """Prospects by board. They depend on nothing else, so a hit cannot change an answer.

    When the young half is full, the old half is dropped. Threads may share it.
    """

    def __init__(self, megabytes: int) -> None:
        self._half = (megabytes << 20) // _BYTES_AN_ENTRY // 2
        self._young: dict[bytes, bytes] = {}
        self._old: dict[bytes, bytes] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_young": {}, "_old": {}}

    def fetch(self, question: bytes, boards: Bytes, prospects: Floats) -> list[int]:
        """Fill in the prospects that are known, and return the rows of the others."""
        missing = []
        for row, key in enumerate(_keys(question, boards)):
            if found := self._young.get(key) or self._old.get(key):
                prospects[row] = np.frombuffer(found, np.float32)
            else:
                missing.append(row)
        return missing

    def keep(self, question: bytes, boards: Bytes, prospects: Floats) -> None:
        if not self._half:
            return
        for key, found in zip(_keys(question, boards), prospects, strict=True):
            if len(self._young) >= self._half:
                self._old, self._young = self._young, {}
            self._young[key] = found.tobytes()


def _keys(question: bytes, boards: Bytes) -> list[bytes]:
    data = boards.tobytes()
    return [question + data[at : at + BOARD] for at in range(0, len(data), BOARD)]
