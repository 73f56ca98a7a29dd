"""Plakoto: a lone checker is not hit, but pinned where it stands."""

from ..board import BAR, HEAD, OFF, Board, moved, occupied, rearmost
from ..errors import InvalidPositionError
from ..outcome import Ending, Outcome
from ..ruleset import TurnStart
from .barless import ALL_ON_THE_HEAD, Barless


class Plakoto(Barless):
    has_pins = True

    def in_contact(self, board: Board) -> bool:
        return rearmost(board.mine) + rearmost(board.theirs) >= BAR

    def checked(self, board: Board) -> Board:
        """Return a board that was set up, adding the pins that its counts make certain."""
        board = self._with_plain_pins(self._with_plain_pins(board).turned()).turned()
        for seen in (board, board.turned()):
            for point in seen.my_pinned:
                above = self.facing(point)
                if seen.mine[point] != 1 or not seen.theirs[above] or above in seen.their_pinned:
                    raise InvalidPositionError("bad_pin", point=point)
        free = [
            bytes(0 if point in pinned else count for point, count in enumerate(side))
            for side, pinned in zip(board.sides, (board.my_pinned, board.their_pinned), strict=True)
        ]
        for point in occupied(free[0]):
            if point != BAR and free[0][point] == free[1][self.facing(point)] == 1:
                raise InvalidPositionError("unclear_pin", point=point, theirs=self.facing(point))
        super().checked(Board(free[0], free[1]))
        return board

    def _with_plain_pins(self, board: Board) -> Board:
        lone = (point for point in range(OFF + 1, BAR) if board.mine[point] == 1)
        pinned = {point for point in lone if board.theirs[self.facing(point)] > 1}
        return board._replace(my_pinned=board.my_pinned | pinned)

    def objection(self, turn: TurnStart, board: Board, source: int, die: int) -> str | None:
        if source in board.my_pinned:
            return "pinned"
        if board.my_pinned and board.mine[source] and source <= die:
            return "off_while_pinned"
        return super().objection(turn, board, source, die)

    def landing_objection(self, board: Board, target: int) -> str | None:
        return "pinning" if target in board.my_pinned else super().landing_objection(board, target)

    def board_after(self, board: Board, source: int, target: int) -> Board:
        mine = moved(board.mine, source, target)
        pinned = frozenset(
            point
            for point in (*board.their_pinned, self.facing(target))
            if board.theirs[point] and mine[self.facing(point)]
        )
        return Board(mine, board.theirs, board.my_pinned, pinned)

    def endings_left(self, board: Board) -> tuple[Ending, ...]:
        by_the_mother = (Ending.MOTHER_PINNED,) if board.mine[HEAD] else ()
        return (*super().endings_left(board), *by_the_mother)

    def outcome(self, board: Board) -> Outcome | None:
        if HEAD in board.my_pinned and HEAD in board.their_pinned:
            return self._ended(Ending.DRAW)
        if HEAD in board.my_pinned and not board.theirs[HEAD]:
            return self._ended(Ending.MOTHER_PINNED, on_roll_won=False)
        if HEAD in board.their_pinned and not board.mine[HEAD]:
            return self._ended(Ending.MOTHER_PINNED, on_roll_won=True)
        return super().outcome(board)


PLAKOTO = Plakoto(
    "plakoto", ALL_ON_THE_HEAD, Barless.scorings["1-2"], fresh_first_roll=True, winner_starts=True
)
