"""A position as a picture, with the player on roll at the bottom."""

import math
from collections.abc import Iterator, Sequence

from ..rules.board import BAR, OFF, Step, pips
from ..rules.game import Colour
from ..rules.internal import board_of, stack_on
from ..rules.numbering import point_names
from ..rules.situation import Situation
from .strokes import stroked

_COLUMN, _RAIL, _RADIUS, _TALLEST = 40, 24, 18, 5
_WIDTH, _HEIGHT = 15 * _COLUMN + 8, 470
_LEFT, _MIDDLE = _COLUMN + 4, _HEIGHT / 2
_FRAME, _FIELD, _POINTS, _LABEL = "#4d3628", "#dcc49b", ("#a9603f", "#8b7b55"), "#eadcc3"
_BODY = {Colour.WHITE: "#fbf6ea", Colour.BLACK: "#24282d"}
_RIM, _CUBE, _ARROW = "#8a867e", "#8a2f22", "#0f7f8c"
_FACES = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_PNG_ZOOM = 2
_CAPTION = 42  # the height of the strip under the board, where there is a score to show


def draw_svg(situation: Situation, steps: Sequence[Step] = ()) -> str:
    """Draw a situation as SVG, with `steps` as arrows."""
    caption = [*_caption(situation)]
    height = _HEIGHT + _CAPTION * bool(caption)
    parts = (
        _box(_WIDTH / 2, height / 2, _WIDTH, height, _FRAME, 'rx="8"'),
        *caption,
        *_felt(situation),
        *_checkers(situation),
        *_dice(situation),
        *_cube(situation),
        *_arrows(situation, steps),
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" aria-label="{situation.xgid}">'
        f"{''.join(parts)}</svg>"
    )


def draw_png(situation: Situation) -> bytes:
    from resvg_py import svg_to_bytes

    return svg_to_bytes(draw_svg(situation), zoom=_PNG_ZOOM, skip_system_fonts=True)


def _x(point: int) -> float:
    """Return the x coordinate of one of the mover's points, the bar or the tray."""
    if point in (OFF, BAR):
        return _LEFT + _COLUMN * (13.5 if point == OFF else 6.5)
    column = 12 - point if point <= 12 else point - 13
    return _LEFT + _COLUMN * (column + (column > 5) + 0.5)


def _y(point: int, height: int, is_far: bool) -> float:
    """Return the y coordinate of the checker at some height in its stack."""
    if point == BAR:
        depth = _MIDDLE - 50
    else:
        depth = _RAIL + _RADIUS * (2 * min(max(height, 1), _TALLEST) - 1)
    return depth if is_far else _HEIGHT - depth


def _box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    corner = f'x="{x - width / 2:g}" y="{y - height / 2:g}"'
    return f'<rect {corner} width="{width:g}" height="{height:g}" fill="{fill}" {more}/>'


def _felt(situation: Situation) -> Iterator[str]:
    for point in (3, 9):
        yield _box(_x(point) - _COLUMN / 2, _MIDDLE, 6 * _COLUMN, _HEIGHT - 2 * _RAIL, _FIELD)
    names = point_names(situation.mover.lines(situation.rules.numbered_in_lines))
    for point in range(1, BAR):
        edge, way = (0, 1) if point > 12 else (_HEIGHT, -1)
        outline = f"M{_x(point) - 19:g} {edge + way * _RAIL}h38l-19 {way * 178}z"
        yield f'<path d="{outline}" fill="{_POINTS[point % 2]}"/>'
        yield stroked(names[point], _x(point), edge + way * _RAIL / 2, 11, _LABEL)


def _caption(situation: Situation) -> Iterator[str]:
    """Draw each score in its player's colour, like 2/7, and name a rule that is in force."""
    stakes, mover, y = situation.stakes, situation.mover, _HEIGHT + _CAPTION / 2 - 3
    if match := stakes.match:
        for x, colour, points in zip((96, 208), (mover, mover.other), match.score, strict=True):
            yield _box(x, y, 104, 30, _BODY[colour], f'rx="15" stroke="{_RIM}"')
            yield stroked(f"{points}/{match.length}", x, y, 15, _BODY[colour.other])
    rules = {
        "CRAWFORD": stakes.cube and match and match.crawford,
        "POST-CRAWFORD": stakes.is_post_crawford,
        "JACOBY": stakes.only_singles_count,
    }
    yield from (stroked(name, _x(4) + 20, y, 14, _LABEL) for name, holds in rules.items() if holds)


def _checkers(situation: Situation) -> Iterator[str]:
    position, mover = situation.position, situation.mover
    for point in range(1, BAR):
        stack = [mover if is_mine else mover.other for is_mine in stack_on(position, point)]
        yield from _stack(stack, point, point > 12, _TALLEST)
    for side, colour in zip(board_of(position).sides, (mover, mover.other), strict=True):
        yield from _stack([colour] * side[BAR], BAR, colour is mover, 1)
        edge, way = (_HEIGHT, -1) if colour is mover else (0, 1)
        x = _LEFT / 2 if situation.rules.is_parallel and colour is not mover else _x(OFF)
        for height in range(side[OFF]):
            y = edge + way * (_RAIL + 5 + 12 * height)
            yield _box(x, y, 30, 9, _BODY[colour], f'stroke="{_RIM}"')
        yield stroked(str(pips(side)), _x(BAR), edge + way * 2 * _RAIL, 13, _LABEL)


def _stack(stack: list[Colour], point: int, is_far: bool, shown: int) -> Iterator[str]:
    for height, colour in enumerate(stack[:shown], 1):
        x, y = _x(point), _y(point, height, is_far)
        paint = f'fill="{_BODY[colour]}" stroke="{_RIM}"'
        yield f'<circle cx="{x:g}" cy="{y:g}" r="{_RADIUS}" {paint}/>'
        if height == shown < len(stack):
            yield stroked(str(stack.count(colour)), x, y, 15, _BODY[colour.other])


def _dice(situation: Situation) -> Iterator[str]:
    roll, mover = situation.roll, situation.mover
    for x, die in ((_x(4), roll.high), (_x(3), roll.low)) if roll else ():
        yield _box(x, _MIDDLE, 34, 34, _BODY[mover], f'rx="6" stroke="{_RIM}"')
        for cell in _FACES[die - 1]:
            centre = f'cx="{x + 9 * (cell % 3 - 1):g}" cy="{_MIDDLE + 9 * (cell // 3 - 1):g}"'
            yield f'<circle {centre} r="3.3" fill="{_BODY[mover.other]}"/>'


def _cube(situation: Situation) -> Iterator[str]:
    cube, match = situation.stakes.cube, situation.stakes.match
    if cube and not (match and match.crawford):
        y = {"on_roll": _HEIGHT - 42, "opponent": 42}.get(cube.owner, _MIDDLE)
        # On parallel tracks, the opponent's tray is where the cube would usually lie.
        x = _x(OFF) if situation.rules.is_parallel and cube.owner == "opponent" else _LEFT / 2
        face = str(cube.value if cube.value > 1 else 64)
        if situation.doubled:  # it lies on the board, where it was offered
            x, y, face = _x(9), _MIDDLE, str(2 * cube.value)
        yield _box(x, y, 32, 32, _BODY[Colour.WHITE], f'rx="5" stroke="{_CUBE}"')
        yield stroked(face, x, y, min(16, 30 / len(face)), _CUBE)


def _arrows(situation: Situation, steps: Sequence[Step]) -> Iterator[str]:
    position = situation.position
    heights = [*board_of(position).mine]
    for point in range(1, BAR) if situation.rules.has_pins else ():
        heights[point] = len(stack_on(position, point))
    for source, target, *_ in steps:
        x0, y0 = _x(source), _y(source, heights[source], source > 12)
        heights[source] -= 1
        heights[target] += 1
        x1, y1 = _x(target), _y(target, heights[target], target > 12)
        angle = math.atan2(y1 - y0, x1 - x0)
        (ax, ay), (bx, by) = (
            (x1 - 14 * math.cos(angle + turn), y1 - 14 * math.sin(angle + turn))
            for turn in (0.5, -0.5)
        )
        path = f"M{x0:g} {y0:g}L{x1:g} {y1:g}M{ax:.0f} {ay:.0f}L{x1:g} {y1:g}L{bx:.0f} {by:.0f}"
        for colour, width in (("white", 8), (_ARROW, 5)):
            pen = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
            yield f'<path d="{path}" {pen} stroke-linejoin="round" fill="none"/>'
