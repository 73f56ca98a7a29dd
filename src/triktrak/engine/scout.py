"""The scout: a tiny net that guesses which plays the main net will like.

It sees only the counts of checkers, so its hidden layer is a sum of rows of a table.
"""

import numpy as np

from ..rules.ruleset import Ruleset
from .boards import count_planes
from .kernels.layout import BAR, BOARD, CODES, PLANES, SCOUT_WIDTH, SIDE, Floats
from .net import Net


def scout_table(scout: Net, rules: Ruleset) -> Floats:
    """The scout as `kernels/replies.py` reads it."""
    planes = count_planes(rules)
    hidden, output = scout.layers
    table = np.zeros((BOARD + 1, CODES, SCOUT_WIDTH), np.float32)
    for side, weights in enumerate(np.split(hidden[1:], 2)):
        by_plane = weights[: PLANES * (BAR + 1)].reshape(PLANES, BAR + 1, SCOUT_WIDTH)
        table[side * SIDE : side * SIDE + BAR + 1] = planes @ by_plane.swapaxes(0, 1)
    table[BOARD - 1, 0] = hidden[0]  # the last place is padding, so it always adds the biases
    table[BOARD, 0] = output[1:, 0]
    return table
