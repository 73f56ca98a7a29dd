"""The board in characters. Colour only decorates: the plain text says everything."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

from ..language import say
from ..rules.board import BAR, OFF, pips
from ..rules.game import Colour
from ..rules.internal import board_of, ruleset_of, stack_on
from ..rules.numbering import Lines, point_names
from ..rules.position import Play, Position

Spans = list[tuple[str, str]]  # pieces of a line, each with its style in the words of rich

_ROWS, _CELL = 5, 5
# All from the 256-colour palette, so that most terminals show them exactly.
_FRAME = "#ffffd7 on #303030"
_FELT = "on #005f00"
_POINTS = ("#d7af87 on #af875f", "#d78787 on #af5f5f")
_CHECKERS = {Colour.WHITE: "bold #000000 on #ffffff", Colour.BLACK: "bold #ffffff on #000000"}
_MOVED = {Colour.WHITE: "bold #000000 on #ffd75f", Colour.BLACK: "bold #ffd75f on #000000"}


@dataclass(frozen=True)
class View:
    """Whose home is at the bottom right, and how the points are named."""

    bottom: Colour
    in_lines: bool

    def lines(self, mover: Colour) -> Lines:
        return mover.lines(self.in_lines)


def board_lines(
    position: Position, mover: Colour, view: View, last: Play | None = None
) -> list[Spans]:
    """Draw a position. Point numbers are the mover's; the checkers that `last` moved are marked."""
    return _Drawing(position, mover, view, last).whole()


class _Drawing:
    def __init__(self, position: Position, mover: Colour, view: View, last: Play | None) -> None:
        self.mover, self.view, self.rules = mover, view, ruleset_of(position)
        self.from_below = position if mover is view.bottom else position.swapped()
        self.sides = {mover: board_of(position).mine, mover.other: board_of(position).theirs}
        self.arrived: Counter[int] = Counter()
        for step in last.steps if last else ():
            self.arrived[step.source] = max(self.arrived[step.source] - 1, 0)
            self.arrived[step.target] += 1

    def whole(self) -> list[Spans]:
        bottom, bar = self.view.bottom, say("notation.bar")
        bar = bar if self.rules.has_bar and len(bar) <= _CELL else ""
        far, near = list(range(13, 25)), list(range(12, 0, -1))
        return [
            self._summary(bottom.other),
            self._labels(far),
            *(self._row(far, bottom, height) for height in range(_ROWS)),
            _framed([[(" " * _CELL, _FELT)]] * 12, [(bar.center(_CELL), _FRAME)]),
            *(self._row(near, bottom.other, height) for height in reversed(range(_ROWS))),
            self._labels(near),
            self._summary(bottom),
        ]

    def _own(self, colour: Colour, point: int) -> int:
        """Return a player's own number for a point of the bottom player."""
        return point if colour is self.view.bottom else self.rules.facing(point)

    def _summary(self, colour: Colour) -> Spans:
        side, name = self.sides[colour], say(f"colour.{colour.value}")
        words = say("board.summary", name=name, pips=pips(side), off=side[OFF])
        return [("  ", ""), (f"({_initial(colour)})", _CHECKERS[colour]), (f" {words}", "")]

    def _labels(self, points: list[int]) -> Spans:
        names = point_names(self.view.lines(self.mover))
        cells = [[(f"{names[self._own(self.mover, p)]:^{_CELL}}", _FRAME)] for p in points]
        return _framed(cells, [(" " * _CELL, _FRAME)], edge=" ")

    def _row(self, points: list[int], entering: Colour, height: int) -> Spans:
        bottom, cells = self.view.bottom, []
        for point in points:
            stack = [bottom if own else bottom.other for own in stack_on(self.from_below, point)]
            empty = " : " if height < _ROWS - 2 else ".", _POINTS[point % 2]
            cells.append(_cell(self._checker(stack, point, height) or empty, _FELT))
        on_bar = self._checker([entering] * self.sides[entering][BAR], BAR, _ROWS - 1 - height)
        return _framed(cells, _cell(on_bar or (" ", _FRAME), _FRAME))

    def _checker(self, stack: list[Colour], point: int, height: int) -> tuple[str, str] | None:
        """Return the checker at this height of a stack. The top of a tall stack shows its count."""
        if height >= len(stack):
            return None
        colour = stack[height]
        own_point = point if point == BAR else self._own(colour, point)
        just_moved = self.arrived[own_point] if colour is not self.mover else 0
        marked = height >= min(len(stack), _ROWS) - just_moved
        is_counted = height == _ROWS - 1 < len(stack) - 1
        face = str(stack.count(colour)) if is_counted else _initial(colour)
        return (f"[{face}]", _MOVED[colour]) if marked else (f"({face})", _CHECKERS[colour])


def _cell(content: tuple[str, str], background: str) -> Spans:
    room = _CELL - len(content[0])
    return [(" " * ((room + 1) // 2), background), content, (" " * (room // 2), background)]


def _framed(cells: list[Spans], bar: Spans, edge: str = "|") -> Spans:
    rail = edge, _FRAME
    return [(" ", ""), rail, *chain(*cells[:6]), rail, *bar, rail, *chain(*cells[6:]), rail]


def _initial(colour: Colour) -> str:
    return say(f"colour.{colour.value}")[0]
