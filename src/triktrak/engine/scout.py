"""The scout: a tiny net that guesses which plays the main net will like.

It sees only the counts of checkers, so its hidden layer is a sum of rows of a table.
"""

import numpy as np

from ..rules.ruleset import Ruleset
from .boards import count_planes
from .kernels.layout import (
    BAR,
    BOARD,
    CODES,
    PLANES,
    SCOUT_OUTPUT_SCALE,
    SCOUT_SCALE,
    SCOUT_WIDTH,
    SIDE,
    Floats,
    Shorts,
)
from .net import Net

_LARGEST = np.iinfo(np.int16).max


def scout_tables(net: Net, rules: Ruleset) -> Shorts:
    """The scouts of a net and its specialist as `kernels/scout.py` reads them; both, or none."""
    tables = [_table(part.scout, rules) for part in net.parts if part.scout]
    scaled = np.rint(tables if len(tables) == len(net.parts) else []).clip(-_LARGEST, _LARGEST)
    return scaled.astype(np.int16).reshape(-1, BOARD + 1, CODES, SCOUT_WIDTH)


def _table(scout: Net, rules: Ruleset) -> Floats:
    planes = count_planes(rules)
    hidden, output = scout.layers
    table = np.zeros((BOARD + 1, CODES, SCOUT_WIDTH), np.float32)
    for side, weights in enumerate(np.split(hidden[1:], 2)):
        by_plane = weights[: PLANES * (BAR + 1)].reshape(PLANES, BAR + 1, SCOUT_WIDTH)
        table[side * SIDE : side * SIDE + BAR + 1] = planes @ by_plane.swapaxes(0, 1)
    table[BOARD - 1, 0] = hidden[0]  # the last place is padding, so it always adds the biases
    table *= SCOUT_SCALE
    table[BOARD, 0] = SCOUT_OUTPUT_SCALE * output[1:, 0]
    return table
