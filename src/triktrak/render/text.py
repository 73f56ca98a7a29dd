"""The board for a terminal."""

from rich.text import Text

from ..rules.game import Colour
from ..rules.position import Play, Position
from .diagram import View, board_lines

__all__ = ["View", "draw_board"]


def draw_board(position: Position, mover: Colour, view: View, last: Play | None = None) -> Text:
    """Return the lines of `board_lines` as one text, in colour."""
    lines = board_lines(position, mover, view, last)
    return Text("\n", no_wrap=True).join(Text.assemble(*line) for line in lines)
