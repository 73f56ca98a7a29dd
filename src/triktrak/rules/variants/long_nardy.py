"""Long nardy: one checker a turn leaves the head, and no block may hold back all fifteen."""

from itertools import groupby

from ..board import HEAD, OFF, Board, rearmost
from ..outcome import Ending, Outcome
from ..roll import Roll
from ..ruleset import TurnStart
from .barless import ALL_ON_THE_HEAD, Parallel

_BLOCK = 6
_STOPPED_BY_THE_OTHER_HEAD = (Roll(3, 3), Roll(4, 4), Roll(6, 6))


class LongNardy(Parallel):
    offers_last_roll = True

    def objection(self, turn: TurnStart, board: Board, source: int, die: int) -> str | None:
        head = turn.start.mine[HEAD]
        allowed = 2 if head == self.checkers and turn.roll in _STOPPED_BY_THE_OTHER_HEAD else 1
        if source == HEAD and board.mine[HEAD] and head - board.mine[HEAD] >= allowed:
            return "head" if allowed == 1 else "head_twice"
        if code := super().objection(turn, board, source, die):
            return code
        after = self.board_after(board, source, max(source - die, OFF))
        return "block" if self._blocks_all(after) else None

    def _blocks_all(self, board: Board) -> bool:
        front = next(point for point, count in enumerate(board.theirs) if count)
        held = (bool(board.mine[self.facing(point)]) for point in range(OFF + 1, front))
        return any(is_held and len(list(run)) >= _BLOCK for is_held, run in groupby(held))

    def outcome(self, board: Board) -> Outcome | None:
        if rearmost(board.theirs) == OFF:
            if rearmost(board.mine) == OFF:
                return self._ended(Ending.DRAW)
            if board.last_roll > 0:
                return None
        return super().outcome(board)


LONG_NARDY = LongNardy(
    "long-nardy", ALL_ON_THE_HEAD, Parallel.scorings["1-2"], fresh_first_roll=False
)
