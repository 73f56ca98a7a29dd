"""Choosing plays by the net. `points` is what each outcome is worth to the player on roll."""

import numpy as np

from .compiler import helper, kernel
from .layout import BOARD, OUTCOMES, SIDE, Bytes, Floats, Integers, Workspace
from .moves import list_results
from .network import judge
from .vectors import load, multiply, store, to_floats, total

_SETTLED = 2e-4  # an equity this near a whole number is that number, and the rest is noise
_QUARTERS_TO_GO = np.ceil(np.arange(SIDE, dtype=np.float32) / 6)
_DAWDLING_COST = 2.0**-20  # for each quarter that a checker has yet to leave


@kernel
def weigh(points: Floats, results: Bytes, chances: Floats, equities: Floats) -> int:
    """Write each result's equity for the mover, from the next player's chances; return the best.

    Where the score is settled, a hair decides for the play that brings checkers home and off.
    """
    best = 0
    for play in range(len(results)):
        equity = np.float32(0)
        for outcome in range(OUTCOMES):
            equity -= chances[play, outcome] * points[outcome]
        equities[play] = equity
        if abs(equity - np.rint(equity)) < _SETTLED:
            mover = to_floats(load(results, play * BOARD + SIDE, SIDE))
            quarters = total(multiply(mover, load(_QUARTERS_TO_GO, 0, SIDE)))
            equities[play] = np.rint(equity) - _DAWDLING_COST * quarters
        if equities[play] > equities[best]:
            best = play
    return best


@helper
def judge_results(
    work: Workspace, weights: Floats, widths: Integers, points: Floats, results: Bytes
) -> int:
    """Fill in the workspace's chances and equities for some results, and return the best one."""
    judge(work, weights, widths, results, work.chances)
    return weigh(points, results, work.chances, work.equities)


@kernel
def play_best(
    works: Workspace,
    weights: Floats,
    widths: Integers,
    points: Floats,
    boards: Bytes,
    rolls: Integers,
    chances: Floats,
) -> int:
    """Replace each board by the best result of its roll, and write that result's chances.

    All results of the last roll stay in the workspace; their count is returned.
    `works` is an array of one workspace, which Numba takes microseconds faster than a record.
    """
    work, count = works[0], 0
    for row in range(len(boards)):
        count = list_results(work, boards[row], rolls[row, 0], rolls[row, 1])
        best = judge_results(work, weights, widths, points, work.results[:count])
        store(boards, row * BOARD, load(work.results, best * BOARD, BOARD))
        for outcome in range(OUTCOMES):
            chances[row, outcome] = work.chances[best, outcome]
    return count


@kernel
def play_at_random(work: Workspace, boards: Bytes, rolls: Integers, draws: Integers) -> None:
    """Replace each board by the result of its roll that a large random number picks."""
    for row in range(len(boards)):
        count = list_results(work, boards[row], rolls[row, 0], rolls[row, 1])
        store(boards, row * BOARD, load(work.results, draws[row] % count * BOARD, BOARD))
