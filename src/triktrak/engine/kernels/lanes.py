"""Kernels that many lanes run at once. A lane is a thread of a GPU; a CPU runs a single lane.

Each lane takes every `lanes`-th item. These kernels only call the others, and state no rule.
"""

import numpy as np

from .bearoff_tables import consult_tables
from .compiler import kernel
from .hard import is_hard
from .layout import WORKSPACE, BearoffTables, Bytes, Doubles, Floats, Integers, Rules, States
from .moves import list_results
from .network import encode_boards
from .search import OVER, mark_phases, write_equities

# A lane needs only these fields of a workspace. They are aligned, because a GPU reads a board in
# one access only from an aligned address.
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
def encode_each(
    lane: int, lanes: int, rules: Rules, boards: Bytes, inputs: Floats, possible: Bytes
) -> None:
    for row in range(lane, len(boards), lanes):
        encode_boards(rules, boards[row : row + 1], inputs[row:], possible[row:])


@kernel
def mark_each(lane: int, lanes: int, boards: Bytes, are_hard: Bytes) -> None:
    for row in range(lane, len(boards), lanes):
        are_hard[row] = is_hard(boards[row])


@kernel
def correct_each(
    lane: int,
    lanes: int,
    tables: BearoffTables,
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
        mark_phases(rules, boards[row : row + 1], phases[row:])
        is_tabled = consult_tables(tables, rules, boards[row], chances[row])
        are_exact[row] = is_tabled or phases[row] == OVER
        write_equities(states, boards[row : row + 1], chances[row:], equities[row:])
