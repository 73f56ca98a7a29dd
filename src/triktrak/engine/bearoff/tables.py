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
    SIDE,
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
_MOST_STEPS = 4  # in one play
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
    return BearoffTables._make(map(_stored_table, BearoffTables._fields, TABLE_FILES, _SHAPES))


def _stored_table(name: str, file: str, shape: tuple[int, ...]) -> Floats:
    if (content := store.read(file)) is not None:
        return content.view(np.float32).reshape(shape)
    table = build_table(name)
    store.write(file, table.tobytes())
    return table


def build_tables() -> BearoffTables:
    return BearoffTables._make(map(build_table, BearoffTables._fields))


def build_table(name: str) -> Floats:
    """Compute the table that a field of `BearoffTables` names."""
    if name == "two_sided":
        return _two_sided(arrangements(1, HOME_POINTS, SHORT_BEAR_OFF))
    if name == "all_home":
        outside = HOME_POINTS + 1, BAR - 1
        return _one_sided(arrangements(*outside, STRAGGLERS), *outside, 1, _MOST_ROLLS)
    at_home = arrangements(1, HOME_POINTS, TABLED_CHECKERS)
    if name == "all_off":
        return _one_sided(at_home, 1, HOME_POINTS, 1, _MOST_ROLLS)
    with_one_off = math.comb(HOME_POINTS + TABLED_CHECKERS - 1, HOME_POINTS)
    return _one_sided(at_home, 1, HOME_POINTS, with_one_off, _MOST_ROLLS_TO_FIRST)


def may_reach_tables(boards: Bytes) -> bool:
    """Return whether a table could apply to any of some boards, after one play by each side.

    The tables apply only once one side is home and the other has few stragglers.
    """
    at_home = boards.reshape(-1, 2, SIDE)[..., : HOME_POINTS + 1].sum(axis=2, dtype=np.int16)
    outside = TABLED_CHECKERS - _MOST_STEPS - at_home
    return bool(((outside <= 0) & (outside[:, ::-1] <= STRAGGLERS)).any())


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
    return ranks[: ends[-1]].copy(), ends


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
    lots = successors(boards, 1, HOME_POINTS)
    equities = np.zeros((len(boards), len(boards), 4), np.float32)
    solve_both_sides(*lots, equities, equities - 1)
    return equities
