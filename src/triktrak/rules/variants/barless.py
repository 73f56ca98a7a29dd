"""The base classes of the games with no bar, and of those in which both sides go the same way."""

from collections.abc import Mapping
from typing import ClassVar

from ..board import BAR, HEAD, Board, rearmost
from ..errors import InvalidPositionError
from ..outcome import Ending
from ..ruleset import Ruleset

ALL_ON_THE_HEAD = ((HEAD, 15),)
HALF = HEAD // 2


class Barless(Ruleset):
    has_bar = False
    endings = (
        Ending.BORNE_OFF,
        Ending.ALL_HOME,
        Ending.NOT_HOME,
        Ending.MOTHER_PINNED,
        Ending.DRAW,
    )
    scorings: ClassVar[Mapping[str, tuple[int, ...]]] = {
        "1-2": (1, 2, 2, 2, 0),
        "always-1": (1, 1, 1, 1, 0),
    }

    def checked(self, board: Board) -> Board:
        if board.mine[BAR] or board.theirs[BAR]:
            raise InvalidPositionError("no_bar", rules=self.game)
        return super().checked(board)


class Parallel(Barless):
    """The sides start from opposite corners, and one checker closes a point."""

    is_parallel = True
    closing_count = 1

    def facing(self, point: int) -> int:
        return point - HALF if point > HALF else point + HALF

    def in_contact(self, board: Board) -> bool:
        return max(map(rearmost, board.sides)) > HALF

    def landing_objection(self, board: Board, target: int) -> str | None:
        return super().landing_objection(board, target) and "occupied"
