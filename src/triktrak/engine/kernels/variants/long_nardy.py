"""Long nardy: the head, the block, and the last roll."""

from ..board import free_sources, highest, holding, rearmost
from ..compiler import inlined
from ..layout import ENDINGS, HEAD, LAST_ROLL, OFF, SIDE, Bytes
from ..vectors import trailing_zeros
from .barless import DRAW, ON_HEAD, Parallel, across, gammons_left
from .hitting import outcome_by_bearing_off


@inlined
def _is_block(held: int, unpassed: int) -> bool:
    row = across(held) & unpassed
    three = row & row >> 1 & row >> 2
    return three & three >> 3 != 0


class LongNardy(Parallel):
    def sources(self, start: Bytes, board: Bytes, die: int, open_points: int, double: bool) -> int:
        mine, head = holding(board[SIDE:], 1), start[SIDE + HEAD]
        sources = free_sources(mine, die, open_points)
        takes_two = double and head == self.checkers and die in (3, 4, 6)
        if head > board[SIDE + HEAD] + takes_two:
            sources &= ~ON_HEAD
        unpassed = 0 if board[OFF] else (1 << trailing_zeros(holding(board, 1))) - 1
        untried = sources if _is_block(mine | sources >> die, unpassed) else 0
        while untried:
            source = highest(untried)
            untried ^= 1 << source
            left = mine if board[SIDE + source] > 1 else mine ^ 1 << source
            sources ^= _is_block(left | 1 << source >> die, unpassed) << source
        return sources

    def endings_left(self, loser: Bytes, winner: Bytes, contact: bool) -> int:
        """Return the endings that are left. A draw counts as a loss of 0 points for the starter."""
        may_draw = winner[LAST_ROLL] and rearmost(winner) != OFF
        return gammons_left(loser) | (1 << DRAW if may_draw else 0)

    def outcome(self, board: Bytes) -> int:
        if rearmost(board[SIDE:]) == OFF:
            if rearmost(board) == OFF:
                return ENDINGS + DRAW
            if board[LAST_ROLL]:
                return -1
        return outcome_by_bearing_off(self, board)
