"""The bear-off tables, which are computed once and kept beside the compiled kernels."""

import math
from functools import cache
from threading import Lock

import numpy as np

from ..kernels.layout import (
    BAR,
    BOARD,
    COUNTS,
    HOME_POINTS,
    ROLLS,
    BearoffTables,
    Bytes,
    Floats,
    Integers,
    workspace,
)
from ..kernels.native import store
from ..kernels.table_solver import list_successors, solve_both_sides, solve_one_side
from ..kernels.variants.hitting import Hitting

TABLED_CHECKERS, STRAGGLERS, SHORT_BEAR_OFF = COUNTS - 1, 5, 6
_MOST_ROLLS, _MOST_ROLLS_TO_FIRST = 32, 4
_MOST_PLAYS = 126  # of one roll: the ways to share four equal dice among six points
_SIDES_AT_ONCE = 1024
_SHORT_SIDES = math.comb(HOME_POINTS + SHORT_BEAR_OFF, HOME_POINTS)
_SHAPES = (-1, _MOST_ROLLS), (-1, _MOST_ROLLS_TO_FIRST), (-1, _MOST_ROLLS), (-1, _SHORT_SIDES, 4)
_building = Lock()

TABLE_FILES = [f"tables-{STRAGGLERS}-{SHORT_BEAR_OFF}/{name}.bin" for name in BearoffTables._fields]
NO_TABLES = BearoffTables._make(np.zeros((0,) * axes, np.float32) for axes in (2, 2, 2, 3))


def bearoff_tables() -> BearoffTables:
    with _building:
        return _stored_tables()


@cache
def _stored_tables() -> BearoffTables:
    stored = [store.read(name) for name in TABLE_FILES]
    found = [content.view(np.float32) for content in stored if content is not None]
    if len(found) == len(stored):
        return BearoffTables._make(map(np.reshape, found, _SHAPES))
    tables = build_tables()
    for name, table in zip(TABLE_FILES, tables, strict=True):
        store.write(name, table.tobytes())
    return tables


def build_tables() -> BearoffTables:
    at_home = arrangements(1, HOME_POINTS, TABLED_CHECKERS)
    with_one_off = math.comb(HOME_POINTS + TABLED_CHECKERS - 1, HOME_POINTS)
    outside = HOME_POINTS + 1, BAR - 1
    return BearoffTables(
        all_off=_one_sided(at_home, 1, HOME_POINTS, 1, _MOST_ROLLS),
        first_off=_one_sided(at_home, 1, HOME_POINTS, with_one_off, _MOST_ROLLS_TO_FIRST),
        all_home=_one_sided(arrangements(*outside, STRAGGLERS), *outside, 1, _MOST_ROLLS),
        two_sided=_two_sided(arrangements(1, HOME_POINTS, SHORT_BEAR_OFF)),
    )


def arrangements(lowest: int, top: int, checkers: int) -> Bytes:
    """Return a board for each way to put up to `checkers` on a range of points, by rank."""
    behind = np.arange(checkers + 1)[:, None]  # the checkers on each point or higher
    for _ in range(lowest, top):
        parts = [
            np.pad(behind[behind[:, 0] <= count], ((0, 0), (1, 0)), constant_values=count)
            for count in range(checkers + 1)
        ]
        behind = np.concatenate(parts)
    boards = np.zeros((len(behind), BOARD), np.uint8)
    boards[:, lowest : top + 1] = -np.diff(behind, append=0)
    return boards


def successors(boards: Bytes, lowest: int, top: int) -> tuple[Integers, Integers]:
    ends = np.empty(len(boards) * len(ROLLS), np.int64)
    ranks = np.empty(len(ends) * _MOST_PLAYS, np.int64)
    list_successors(workspace(), Hitting(TABLED_CHECKERS), boards, lowest, top, ranks, ends)
    return ranks, ends


def _one_sided(boards: Bytes, lowest: int, top: int, finished: int, rolls: int) -> Floats:
    """Return each side's chances of not having finished after 0, 1, 2... rolls.

    The sides with a rank below `finished` have already finished.
    """
    means, going_on = np.zeros(len(boards)), np.zeros((len(boards), rolls), np.float32)
    for first in range(finished, len(boards), _SIDES_AT_ONCE):
        lots = successors(boards[first : first + _SIDES_AT_ONCE], lowest, top)
        solve_one_side(first, *lots, means, going_on)
    return going_on


def _two_sided(boards: Bytes) -> Floats:
    equities = np.zeros((len(boards), len(boards), 4), np.float32)
    solve_both_sides(*successors(boards, 1, HOME_POINTS), equities, equities - 1)
    return equities
