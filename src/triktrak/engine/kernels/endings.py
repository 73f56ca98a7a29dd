"""Reading the tables of exact endings.

A table is indexed by the rank of one side's checkers on a stretch of points. Fewer checkers rank
first, and every move lowers the rank.
"""

import math

import numpy as np

from .board import highest
from .compiler import helper, inlined
from .layout import (
    BAR,
    COUNTS,
    ENDINGS,
    HOME_POINTS,
    OFF,
    OUTCOMES,
    SIDE,
    Bytes,
    Endings,
    Floats,
)
from .vectors import lanes_above, load

# The arrangements of fewer than so many checkers, on so many points.
_FEWER = np.array(
    [[math.comb(count + points - 1, points) for count in range(COUNTS)] for points in range(1, BAR)]
)
_NOT_HOME = 2  # this ending and the worse ones


@inlined
def rank(side: Bytes, lowest: int, top: int) -> int:
    place = count = 0
    for point in range(top, lowest - 1, -1):
        count += side[point]
        place += _FEWER[top - point, count]
    return place


@inlined
def _rearmost(board: Bytes, side: int) -> int:
    return highest(lanes_above(load(board, side, SIDE), 0))


@inlined
def are_both_home(board: Bytes) -> bool:
    """Whether both sides are bearing off, in a game that is not over."""
    mine, theirs = _rearmost(board, 0), _rearmost(board, SIDE)
    return (max(mine, theirs) <= HOME_POINTS) & (min(mine, theirs) > OFF)


@helper
def short_bear_off(endings: Endings, board: Bytes) -> int:
    """The board's row in the two-sided table, or -1."""
    if not are_both_home(board) or board[OFF] == 0 or board[SIDE + OFF] == 0:
        return -1
    mine, theirs = rank(board, 1, HOME_POINTS), rank(board[SIDE:], 1, HOME_POINTS)
    size = len(endings.two_sided)
    return mine * size + theirs if max(mine, theirs) < size else -1


@helper
def _finishes_first(runner: Floats, rival: Floats, starts: int) -> float:
    """The chance that the runner is done before the rival, and 1 if it `starts`.

    Each has a row of the chances that it still goes on after 0, 1, 2... rolls.
    """
    chance = 0.0
    for rolls in range(1, min(len(runner), len(rival) + starts)):
        chance += (runner[rolls - 1] - runner[rolls]) * rival[rolls - starts]
    return chance


@helper
def judge_bear_off(endings: Endings, board: Bytes, chances: Floats) -> None:
    """Write the chances of a board on which both sides are home."""
    mine, theirs = rank(board, 1, HOME_POINTS), rank(board[SIDE:], 1, HOME_POINTS)
    if short_bear_off(endings, board) >= 0:
        win = 0.5 + 0.5 * endings.two_sided[mine, theirs, 0]
    else:
        win = _finishes_first(endings.all_off[mine], endings.all_off[theirs], 1)
    for outcome in range(OUTCOMES):
        chances[outcome] = 0
    if board[SIDE + OFF] == 0:
        chances[1] = _finishes_first(endings.all_off[mine], endings.first_off[theirs], 1)
    if board[OFF] == 0:
        chances[ENDINGS + 1] = _finishes_first(endings.all_off[theirs], endings.first_off[mine], 0)
    chances[0] = max(min(win, 1) - chances[1], 0)
    chances[ENDINGS] = max(1 - win - chances[ENDINGS + 1], 0)


@helper
def correct_run_home(endings: Endings, board: Bytes, chances: Floats) -> None:
    """In a race of a few stragglers against a side that is home, set the chance that they fail."""
    starts = int(_rearmost(board, 0) <= HOME_POINTS)
    leader, loser = SIDE * (1 - starts), SIDE * starts
    front, back = _rearmost(board, leader), _rearmost(board, loser)
    if not (OFF < front <= HOME_POINTS < back <= BAR - front) or board[loser + OFF]:
        return
    stragglers = rank(board[loser:], HOME_POINTS + 1, BAR - 1)
    if stragglers >= len(endings.all_home):
        return
    bearing_off = endings.all_off[rank(board[leader:], 1, HOME_POINTS)]
    fails = min(_finishes_first(bearing_off, endings.all_home[stragglers], starts), 1)
    first = ENDINGS * (1 - starts) + _NOT_HOME
    caught = spared = 0.0
    for outcome in range(OUTCOMES):
        is_caught = 0 <= outcome - first < ENDINGS - _NOT_HOME
        # A net's chance can round to 0, and there must be something to scale.
        chances[outcome] += 1e-20 * (first - 1 <= outcome <= first)
        caught += chances[outcome] * is_caught
        spared += chances[outcome] * (not is_caught)
    for outcome in range(OUTCOMES):
        is_caught = 0 <= outcome - first < ENDINGS - _NOT_HOME
        chances[outcome] *= fails / caught if is_caught else (1 - fails) / spared
