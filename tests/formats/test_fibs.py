from support import position

from triktrak import Roll
from triktrak.formats.fibs import write_board
from triktrak.rules.internal import board_of
from triktrak.rules.stakes import PLAIN


def test_the_mover_is_positive_and_both_bars_are_shown():
    fields = write_board(board_of(position("25:1 6:3", "25:2 1:4")), Roll(5, 6), PLAIN).split(":")
    assert len(fields) == 53
    board = {place: int(count) for place, count in enumerate(fields[6:32]) if count != "0"}
    assert board == {0: -2, 6: 3, 24: -4, 25: 1}
    assert (fields[32:35], fields[45:47]) == (["1", "6", "5"], ["11", "9"])
