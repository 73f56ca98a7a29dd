"""Checking the positions that come from outside, so that all other code can trust a position."""

from collections.abc import Collection, Mapping
from typing import Any

from .arguments import whole_number
from .board import BAR, OFF, PINNED_COUNT, Board, make_side, rearmost
from .errors import InvalidPositionError, excerpt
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


def _checked_pins(pinned: object, rules: Ruleset) -> list[frozenset[int]]:
    if pinned is None:
        return [frozenset(), frozenset()]
    sides = pinned if isinstance(pinned, tuple | list) else ()
    if len(sides) != 2 or not all(isinstance(side, Collection) for side in sides):
        raise InvalidPositionError("bad_pins", text=excerpt(pinned))
    pins = [frozenset(whole_number(point) or OFF for point in side) for side in sides]
    if not all(OFF < point < BAR for side in pins for point in side):
        raise InvalidPositionError("bad_pins", text=excerpt(pinned))
    if any(pins) and not rules.has_pins:
        raise InvalidPositionError("no_pins", rules=rules.game)
    return pins


def checked_board(
    mine: Mapping[int, int],
    theirs: Mapping[int, int],
    rules: Ruleset,
    pinned: object = None,
    has_last_roll: bool = False,
) -> Board:
    sides = _checked_side(mine, rules, "on_roll"), _checked_side(theirs, rules, "waiting")
    if has_last_roll and not rules.has_last_roll:
        raise InvalidPositionError("no_last_roll", rules=rules.name)
    last_roll = rules.has_last_roll * (1 if has_last_roll else -1)
    if all(rearmost(side) == OFF for side in sides) and last_roll >= 0:
        raise InvalidPositionError("no_checkers")
    my_pinned, their_pinned = _checked_pins(pinned, rules)
    return rules.checked(Board(*sides, my_pinned, their_pinned, last_roll))


def board_of_counts(counts: Any, rules: Ruleset, has_last_roll: bool) -> Board:
    """Return the board for two rows, each of which counts a side's checkers from OFF to BAR."""
    rows = counts.tolist() if hasattr(counts, "tolist") else counts
    if not (_has_length(rows, 2) and all(_has_length(row, BAR + 1) for row in rows)):
        raise InvalidPositionError("bad_array", name="counts", shape="(2, 26)", text=excerpt(rows))
    rows = [[int(n) if isinstance(n, float) and n.is_integer() else n for n in row] for row in rows]
    pins = [[at for at, count in enumerate(row) if count == PINNED_COUNT] for row in rows]
    mine, theirs = (
        {at: 1 if at in pinned else row[at] for at in range(OFF + 1, BAR + 1)}
        for row, pinned in zip(rows, pins, strict=True)
    )
    board = checked_board(mine, theirs, rules, pins, has_last_roll)
    for row, side in zip(rows, board.sides, strict=True):
        if row[OFF] != side[OFF]:
            raise InvalidPositionError("wrong_off", text=excerpt(row[OFF]), off=side[OFF])
    return board


def _has_length(items: object, length: int) -> bool:
    return isinstance(items, list | tuple) and len(items) == length
