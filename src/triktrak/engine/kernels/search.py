"""Choosing plays by the net. `points` is what each outcome is worth to the player on roll."""

import numpy as np

from .compiler import helper, kernel
from .layout import ENDINGS, OUTCOMES, ROLL_CHANCES, ROLLS, Bytes, Floats, Integers, Workspace
from .moves import list_results
from .network import judge


@kernel
def judge_plays(
    work: Workspace,
    weights: Floats,
    widths: Integers,
    points: Floats,
    board: Bytes,
    high: int,
    low: int,
) -> tuple[int, int]:
    """Fill the workspace's results, chances and equities. Return their count, and the best."""
    count = list_results(work, board, high, low)
    judge(work, weights, widths, work.results[:count], work.chances[:count])
    best = 0
    for play in range(count):
        equity = np.float32(0)
        for outcome in range(OUTCOMES):
            equity -= work.chances[play, outcome] * points[outcome]
        work.equities[play] = equity
        if equity > work.equities[best]:
            best = play
    return count, best


@helper
def average_replies(
    work: Workspace, weights: Floats, widths: Integers, points: Floats, board: Bytes, out: Floats
) -> None:
    """Write the chances on an unfinished board as the average of each roll's best play."""
    for outcome in range(OUTCOMES):
        out[outcome] = 0
    for roll in range(len(ROLLS)):
        _, best = judge_plays(work, weights, widths, points, board, ROLLS[roll, 0], ROLLS[roll, 1])
        for outcome in range(OUTCOMES):
            out[outcome] += ROLL_CHANCES[roll] * work.chances[best, (outcome + ENDINGS) % OUTCOMES]
