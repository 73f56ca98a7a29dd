"""The scout: a tiny net that learns to guess which plays the main net will like.

It sees only the counts of checkers, so its hidden layer is a sum of rows of a table.
"""

import numpy as np

from ..engine.kernels.layout import (
    BAR,
    BOARD,
    COUNTS,
    INPUTS,
    PLANES,
    SCOUT_WIDTH,
    SIDE,
    SIDE_INPUTS,
    Floats,
    aligned_zeros,
)
from ..engine.net import Net, softmax
from .games import Turns
from .gradients import backpropagate, net_inputs

_RAW = (np.arange(INPUTS) % SIDE_INPUTS < PLANES * (BAR + 1)).astype(np.float32)
_SOFTNESS = 0.025  # a play that gives up this share of the stake is taught as e times less likely


def random_scout(rng: np.random.Generator) -> Net:
    return Net.random((SCOUT_WIDTH,), rng, outputs=1)


def scout_gradients(scout: Net, turns: Turns, points: Floats) -> list[Floats]:
    """The gradient of the cross-entropy between the scout's choice and the main net's."""
    listed = np.arange(turns.results.shape[1]) < turns.counts[:, None]
    signals = scout.signals(net_inputs(turns.results[listed])[0] * _RAW)
    scores = np.zeros(listed.shape, np.float32)
    scores[listed] = signals[-1][:, 0]
    stakes = turns.chances[:, :1] @ np.abs(points)
    wanted = -(turns.chances @ points) / (_SOFTNESS * stakes)
    slope = (softmax(scores, listed) - softmax(wanted, listed))[listed] / len(listed)
    return backpropagate(scout, signals, slope[:, None])


def scout_table(scout: Net) -> Floats:
    """The scout as `kernels/replies.py` reads it."""
    stacks = np.zeros((COUNTS, BOARD), np.uint8)
    stacks[:, 1] = np.arange(COUNTS)
    planes = net_inputs(stacks)[0][:, 1 : PLANES * (BAR + 1) : BAR + 1]
    hidden, output = scout.layers
    table = aligned_zeros((BOARD + 1) * COUNTS * SCOUT_WIDTH * 4).view(np.float32)
    table = table.reshape(BOARD + 1, COUNTS, SCOUT_WIDTH)
    for side, weights in enumerate(np.split(hidden[1:], 2)):
        by_plane = weights[: PLANES * (BAR + 1)].reshape(PLANES, BAR + 1, SCOUT_WIDTH)
        table[side * SIDE : side * SIDE + BAR + 1] = planes @ by_plane.swapaxes(0, 1)
    table[BOARD - 1, 0] = hidden[0]  # the last place is padding, so it always adds the biases
    table[BOARD, 0] = output[1:, 0]
    return table
