"""Where the checkers stand, with no rules attached."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import adler32

OFF, BAR = 0, 25
HOME_POINTS = 6
PINNED_COUNT = -1  # An array shows a pinned checker as this count.
HEAD = 24  # the farthest point, on which some games start all their checkers


class Board(NamedTuple):
    """Each side's checkers, counted by its own point numbers, from OFF to BAR."""

    mine: bytes
    theirs: bytes
    my_pinned: frozenset[int] = frozenset()  # the points on which my checker lies under theirs
    their_pinned: frozenset[int] = frozenset()
    last_roll: int = 0  # 1 if I get a last roll when the opponent has finished; -1 if they do

    @property
    def sides(self) -> tuple[bytes, bytes]:
        return self.mine, self.theirs

    def turned(self) -> "Board":
        """Return the same board, seen by the other player."""
        return Board(self.theirs, self.mine, self.their_pinned, self.my_pinned, -self.last_roll)


class Step(NamedTuple):
    """One checker moved by one die, in the mover's numbering: 25 is the bar and 0 is off."""

    source: int
    target: int
    die: int
    hit: bool


def make_side(points: Mapping[int, int], checkers: int) -> bytes:
    """Return one side's counts, with checkers on these points and the rest borne off."""
    placed = [points.get(point, 0) for point in range(1, BAR + 1)]
    return bytes([checkers - sum(placed), *placed])


@lru_cache(maxsize=1024)
def occupied(side: bytes) -> tuple[int, ...]:
    """Return the points that a side stands on, the bar included, rearmost first."""
    return tuple([point for point in range(BAR, OFF, -1) if side[point]])


def rearmost(side: bytes) -> int:
    """Return the point of a side's last checker, or OFF if all are off."""
    return len(side.rstrip(b"\0")) - 1


def pips(side: bytes) -> int:
    return pips_behind(side, OFF)[0]


def pips_behind(side: bytes, point: int) -> tuple[int, int]:
    """Return the pips that bring every checker behind a point to it, and how many those are."""
    # Adler-32 is a running sum and the sum of its values. It is the quickest way to both.
    return divmod(adler32(side[:point:-1], 0), 1 << 16)


def moved(side: bytes, source: int, target: int) -> bytes:
    counts = bytearray(side)
    counts[source] -= 1
    counts[target] += 1
    return bytes(counts)
