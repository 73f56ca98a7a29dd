"""Kernels that many lanes run at once: the threads of a GPU, or one lane on a CPU.

Each lane takes every `lanes`-th item. They only call the other kernels, and state no rule.
"""

import numpy as np

from .compiler import kernel
from .endings import consult_tables
from .hard import is_hard
from .layout import WORKSPACE, Bytes, Doubles, Endings, Floats, Integers, Rules, States
from .moves import list_results
from .network import describe
from .search import OVER, survey, weigh

# The part of a workspace that a lane needs. A GPU reads a board whole only from a round address.
_FIELDS = "results", "path", "playable", "untried"
LANE = np.dtype([(name, WORKSPACE[name]) for name in _FIELDS], align=True)


@kernel
def list_plays(
    lane: int,
    lanes: int,
    works: np.ndarray,
    rules: Rules,
    boards: Bytes,
    rolls: Integers,
    counts: Integers,
) -> None:
    """Leave the results of each board's roll in the workspace of the same row."""
    for row in range(lane, len(boards), lanes):
        counts[row] = list_results(works[row], rules, boards[row], rolls[row, 0], rolls[row, 1])


@kernel
def describe_each(
    lane: int, lanes: int, rules: Rules, boards: Bytes, inputs: Floats, possible: Bytes
) -> None:
    for row in range(lane, len(boards), lanes):
        describe(rules, boards[row : row + 1], inputs[row:], possible[row:])


@kernel
def mark_each(lane: int, lanes: int, boards: Bytes, are_hard: Bytes) -> None:
    for row in range(lane, len(boards), lanes):
        are_hard[row] = is_hard(boards[row])


@kernel
def settle_each(
    lane: int,
    lanes: int,
    endings: Endings,
    rules: Rules,
    states: States,
    boards: Bytes,
    chances: Floats,
    equities: Doubles,
    phases: Bytes,
    are_exact: Bytes,
) -> None:
    """Correct a net's chances by the tables, and write what each board is worth to the mover."""
    for row in range(lane, len(boards), lanes):
        survey(rules, boards[row : row + 1], phases[row:])
        is_tabled = consult_tables(endings, rules, boards[row], chances[row])
        are_exact[row] = is_tabled or phases[row] == OVER
        weigh(states, boards[row : row + 1], chances[row:], equities[row:])
