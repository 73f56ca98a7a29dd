"""Reading the bear-off tables.

A table is indexed by the *rank* of one side's checkers on a range of points. Sides with fewer
checkers have lower ranks, and every move lowers the rank.
"""

import math

import numpy as np

from .board import rearmost
from .compiler import helper, inlined
from .layout import (
    BAR,
    COUNTS,
    ENDINGS,
    HOME_POINTS,
    LAST_ROLL,
    OFF,
    OUTCOMES,
    SIDE,
    BearoffTables,
    Bytes,
    Floats,
    Rules,
)
from .variants.barless import DRAW

# `_FEWER[points - 1, count]` is the number of ways to put fewer than `count` checkers on the
# points.
_FEWER = np.array(
    [[math.comb(count + points - 1, points) for count in range(COUNTS)] for points in range(1, BAR)]
)
_NOT_HOME = 2  # the first of the endings in which the loser has not come home


@inlined
def rank(side: Bytes, lowest: int, top: int) -> int:
    place = count = 0
    for point in range(top, lowest - 1, -1):
        count += side[point]
        place += _FEWER[top - point, count]
    return place


@inlined
def _has_last_roll(board: Bytes) -> bool:
    return bool(board[LAST_ROLL] | board[SIDE + LAST_ROLL])


@inlined
def are_both_home(board: Bytes) -> bool:
    """Return whether both sides are bearing off, in a game that is not over."""
    mine, theirs = rearmost(board), rearmost(board[SIDE:])
    return (max(mine, theirs) <= HOME_POINTS) & (min(mine, theirs) > OFF)


@helper
def short_bear_off(tables: BearoffTables, board: Bytes) -> int:
    """Return the board's row in the two-sided table, or -1 if the table does not cover it."""
    if not are_both_home(board) or min(board[OFF], board[SIDE + OFF]) == 0 or _has_last_roll(board):
        return -1
    mine, theirs = rank(board, 1, HOME_POINTS), rank(board[SIDE:], 1, HOME_POINTS)
    size = len(tables.two_sided)
    return mine * size + theirs if max(mine, theirs) < size else -1


@helper
def _finishes_first(runner: Floats, rival: Floats, starts: int) -> float:
    """Return the chance that the runner finishes before the rival, who gets `starts` rolls fewer.

    Each row holds a side's chances of not having finished after 0, 1, 2... rolls.
    """
    chance = 0.0
    for rolls in range(1, min(len(runner), len(rival) + starts)):
        chance += (runner[rolls - 1] - runner[rolls]) * rival[rolls - starts]
    return chance


@helper
def judge_bear_off(tables: BearoffTables, board: Bytes, chances: Floats) -> None:
    """Write the chances of a board on which both sides are home."""
    mine, theirs = rank(board, 1, HOME_POINTS), rank(board[SIDE:], 1, HOME_POINTS)
    my_start, their_start = 0 if board[SIDE + LAST_ROLL] else 1, -1 if board[LAST_ROLL] else 0
    my_rolls, their_rolls = tables.all_off[mine], tables.all_off[theirs]
    if short_bear_off(tables, board) >= 0:
        win = 0.5 + 0.5 * tables.two_sided[mine, theirs, 0]
    else:
        win = min(_finishes_first(my_rolls, their_rolls, my_start), 1)
    lose = 1 - win
    for outcome in range(OUTCOMES):
        chances[outcome] = 0
    if _has_last_roll(board):
        lose = min(_finishes_first(their_rolls, my_rolls, their_start), lose)
        chances[DRAW + ENDINGS * board[SIDE + LAST_ROLL]] = 1 - win - lose
    if board[SIDE + OFF] == 0:
        chances[1] = _finishes_first(my_rolls, tables.first_off[theirs], my_start)
    if board[OFF] == 0:
        chances[ENDINGS + 1] = _finishes_first(their_rolls, tables.first_off[mine], their_start)
    chances[0] = max(win - chances[1], 0)
    chances[ENDINGS] = max(lose - chances[ENDINGS + 1], 0)


@helper
def correct_run_home(tables: BearoffTables, board: Bytes, chances: Floats) -> None:
    """Correct the chance that a few stragglers fail to come home before the opponent is off."""
    starts = int(rearmost(board) <= HOME_POINTS)
    leader, loser = SIDE * (1 - starts), SIDE * starts
    front, back = rearmost(board[leader:]), rearmost(board[loser:])
    if not (OFF < front <= HOME_POINTS < back) or board[loser + OFF] or _has_last_roll(board):
        return
    stragglers = rank(board[loser:], HOME_POINTS + 1, BAR - 1)
    if stragglers >= len(tables.all_home):
        return
    bearing_off = tables.all_off[rank(board[leader:], 1, HOME_POINTS)]
    fails = min(_finishes_first(bearing_off, tables.all_home[stragglers], starts), 1)
    first = ENDINGS * (1 - starts) + _NOT_HOME
    caught = spared = 0.0
    for outcome in range(OUTCOMES):
        is_caught = 0 <= outcome - first < ENDINGS - _NOT_HOME
        # A net's chance can round to 0, and a chance of 0 could not be scaled up.
        chances[outcome] += 1e-20 * (first - 1 <= outcome <= first)
        caught += chances[outcome] * is_caught
        spared += chances[outcome] * (not is_caught)
    for outcome in range(OUTCOMES):
        is_caught = 0 <= outcome - first < ENDINGS - _NOT_HOME
        chances[outcome] *= fails / caught if is_caught else (1 - fails) / spared


@inlined
def consult_tables(tables: BearoffTables, rules: Rules, board: Bytes, chances: Floats) -> bool:
    """Correct a net's chances where the tables apply, and return whether they are now exact."""
    if len(tables.all_off) == 0:
        return False
    if are_both_home(board):
        judge_bear_off(tables, board, chances)
        return True
    if not rules.in_contact(board):
        correct_run_home(tables, board, chances)
    return False
