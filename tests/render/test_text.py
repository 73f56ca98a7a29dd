import pytest
from hypothesis import given
from support import position, positions

from triktrak import Position, Roll
from triktrak.render.text import View, draw_board
from triktrak.rules.game import Colour

WHITE, BLACK = Colour
ROMAN = "XII XI X IX VIII VII VI V IV III II I".split()  # noqa: SIM905
ARABIC = [str(line) for line in range(12, 0, -1)]
START = Position.start("triktrak")


def rows(start, mover=WHITE, bottom=WHITE, in_lines=True, last=None):
    text = draw_board(start, mover, View(bottom, in_lines), last).plain
    return [row.replace("|", " ").split() for row in text.splitlines()]


def test_the_start_in_lines():
    drawn = rows(START)
    assert (drawn[1], drawn[-2]) == (ROMAN, ARABIC)
    assert "".join(drawn[2]) == "(W):::(B):(B)::::(W)"
    assert "".join(drawn[-3]) == "(B):::(W):(W)::::(B)"


def test_lines_stay_where_they_are_but_points_are_the_movers():
    assert rows(START, mover=BLACK) == rows(START)
    assert rows(START, in_lines=False)[-2] == ARABIC
    assert rows(START, mover=BLACK, in_lines=False)[1] == ARABIC


def test_black_sees_its_home_near():
    assert rows(START, bottom=BLACK)[-2] == ROMAN


@pytest.mark.parametrize("mover", Colour)
@given(start=positions)
def test_every_checker_is_shown_in_80_columns_of_ascii(start, mover):
    text = draw_board(start, mover, View(WHITE, True)).plain
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 80
    cells = [cell[1:-1] for row in rows(start, mover)[1:-1] for cell in row if cell[0] == "("]
    shown = sum(int(cell) - 4 if cell.isdigit() else 1 for cell in cells)
    assert shown == sum(sum(side.values()) for side in start.to_points())


def test_the_checkers_that_moved_last_are_marked():
    before = position("13:2", "1:2")
    for typed, marked in (("13/7", 1), ("13/9 13/11", 2)):
        play = before.parse_play(typed, Roll(4, 2))
        cells = [cell for row in rows(before.after(play), BLACK, last=play) for cell in row]
        assert cells.count("[W]") == marked
