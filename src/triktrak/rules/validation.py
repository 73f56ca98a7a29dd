"""The one check at the boundary: past it, every position is possible."""

from collections.abc import Mapping

from .board import BAR, HOME_POINTS, OFF, Board, make_side, occupied, rearmost
from .errors import InvalidPositionError, excerpt
from .roll import whole_number
from .ruleset import Ruleset


def _checked_side(points: Mapping[int, int], rules: Ruleset, side: str) -> bytes:
    if not isinstance(points, Mapping):
        raise InvalidPositionError("bad_side", text=excerpt(points))
    counts = {}
    for key, value in points.items():
        point, count = whole_number(key), whole_number(value)
        if point is None or not OFF < point <= BAR:
            raise InvalidPositionError("bad_point", text=excerpt(key))
        if count is None or count < 0:
            raise InvalidPositionError("bad_count", text=excerpt(value), point=point)
        counts[point] = count
    if (total := sum(counts.values())) > rules.checkers:
        raise InvalidPositionError(f"too_many_{side}", total=excerpt(total), limit=rules.checkers)
    return make_side(counts, rules.checkers)


def checked_board(mine: Mapping[int, int], theirs: Mapping[int, int], rules: Ruleset) -> Board:
    board = Board(_checked_side(mine, rules, "on_roll"), _checked_side(theirs, rules, "waiting"))
    for point in occupied(board.mine):
        if point != BAR and board.theirs[rules.facing(point)]:
            raise InvalidPositionError("shared_point", point=point)
    if all(rearmost(side) == OFF for side in board):
        raise InvalidPositionError("no_checkers")
    if all(side[BAR] and min(side[1 : HOME_POINTS + 1]) >= 2 for side in board):
        raise InvalidPositionError("both_shut_out")
    return board
