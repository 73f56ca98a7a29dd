"""The policy net: a tiny net that guesses which plays the main net will like.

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
    POLICY_OUTPUT_SCALE,
    POLICY_SCALE,
    POLICY_WIDTH,
    SIDE,
    Floats,
    Shorts,
)
from .net import Net

_LARGEST = np.iinfo(np.int16).max


def policy_tables(net: Net, rules: Ruleset) -> Shorts:
    """Return the policy nets of a net and its specialist, as `kernels/policy.py` reads them.

    If either lacks a policy net, there are no tables at all.
    """
    tables = [_table(part.policy, rules) for part in net.parts if part.policy]
    scaled = np.rint(tables if len(tables) == len(net.parts) else []).clip(-_LARGEST, _LARGEST)
    return scaled.astype(np.int16).reshape(-1, BOARD + 1, CODES, POLICY_WIDTH)


def _table(policy: Net, rules: Ruleset) -> Floats:
    planes = count_planes(rules)
    hidden, output = policy.layers
    table = np.zeros((BOARD + 1, CODES, POLICY_WIDTH), np.float32)
    for side, weights in enumerate(np.split(hidden[1:], 2)):
        by_plane = weights[: PLANES * (BAR + 1)].reshape(PLANES, BAR + 1, POLICY_WIDTH)
        table[side * SIDE : side * SIDE + BAR + 1] = planes @ by_plane.swapaxes(0, 1)
    # The last place is padding with a count of 0, so its row always adds the biases.
    table[BOARD - 1, 0] = hidden[0]
    table *= POLICY_SCALE
    table[BOARD, 0] = POLICY_OUTPUT_SCALE * output[1:, 0]
    return table
