"""Fevga: the first checker, the starting quarter, and unblocking."""

from ..board import POINTS, free_sources, holding
from ..compiler import inlined
from ..layout import HEAD, OFF, SIDE, Bytes
from .barless import HALF, ON_HEAD, Parallel, across

_STARTING_QUARTER = 0b111111 << HEAD - 5


@inlined
def _sources(rules: Parallel, side: Bytes, die: int, open_points: int) -> int:
    mine = holding(side, 1)
    is_free = side[OFF] > 0 or side[HEAD] == rules.checkers or mine & (1 << HALF) - 1 != 0
    return free_sources(mine, die, open_points) & (POINTS if is_free else ~ON_HEAD)


class Fevga(Parallel):
    def sources(self, start: Bytes, board: Bytes, die: int, open_points: int, double: bool) -> int:
        return _sources(self, board[SIDE:], die, open_points)

    def may_end(self, board: Bytes) -> bool:
        return holding(board[SIDE:], 1) & _STARTING_QUARTER != _STARTING_QUARTER

    def has_last_resorts(self) -> bool:
        return True

    def is_last_resort(self, start: Bytes, board: Bytes) -> bool:
        """Return whether the opponent is left with no step for any number."""
        open_points, sources = POINTS & ~across(holding(board[SIDE:], 1)), 0
        for die in range(1, 7):
            sources |= _sources(self, board, die, open_points)
        return sources == 0
