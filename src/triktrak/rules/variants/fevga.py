"""Fevga: the first checker runs alone, and the opponent may not be shut in."""

from ..board import HEAD, HOME_POINTS, OFF, Board, rearmost
from ..ruleset import TurnStart
from .barless import ALL_ON_THE_HEAD, HALF, Parallel


class Fevga(Parallel):
    def objection(self, turn: TurnStart, board: Board, source: int, die: int) -> str | None:
        is_waiting = 0 < board.mine[HEAD] < self.checkers and not any(board.mine[:HALF])
        if source == HEAD and is_waiting:
            return "first_checker"
        return super().objection(turn, board, source, die)

    def end_objection(self, board: Board) -> str | None:
        return "starting_quarter" if all(board.mine[HEAD - HOME_POINTS + 1 : HEAD + 1]) else None

    def last_resort(self, start: Board, board: Board) -> str | None:
        can_move = any(self.can_step(board.turned(), die) for die in range(1, 7))
        return None if can_move or rearmost(board.theirs) == OFF else "shut_in"


FEVGA = Fevga(
    "fevga", ALL_ON_THE_HEAD, Parallel.scorings["1-2"], fresh_first_roll=True, winner_starts=True
)
