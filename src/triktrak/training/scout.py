"""Teaching the scout to choose as the main net does."""

import numpy as np

from ..engine.boards import net_inputs, outcome_points
from ..engine.kernels.layout import (
    BAR,
    INPUTS,
    PLANES,
    SCOUT_WIDTH,
    SIDE_INPUTS,
    Floats,
)
from ..engine.net import Net, softmax
from ..rules.ruleset import Ruleset
from .games import Turns
from .gradients import backpropagate

RAW = (np.arange(INPUTS) % SIDE_INPUTS < PLANES * (BAR + 1)).astype(np.float32)
SOFTNESS = 0.025  # a play that gives up this share of the stake is taught as e times less likely


def random_scout(rng: np.random.Generator) -> Net:
    return Net.random((SCOUT_WIDTH,), rng, outputs=1)


def scout_gradients(scout: Net, turns: Turns, rules: Ruleset) -> list[Floats]:
    """The gradient of the cross-entropy between the scout's choice and the main net's."""
    listed = np.arange(turns.results.shape[1]) < turns.counts[:, None]
    signals = scout.signals(net_inputs(rules, turns.results[listed])[0] * RAW)
    scores = np.zeros(listed.shape, np.float32)
    scores[listed] = signals[-1][:, 0]
    points = outcome_points(rules)
    stakes = np.maximum(turns.chances[:, :1] @ np.abs(points), 1)  # a sure draw has none
    wanted = -(turns.chances @ points) / (SOFTNESS * stakes)
    slope = (softmax(scores, listed) - softmax(wanted, listed))[listed] / len(listed)
    return backpropagate(scout, signals, slope[:, None])
