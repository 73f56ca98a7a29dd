"""Training the policy net to choose as the main net does."""

import numpy as np

from ..engine.boards import net_inputs, outcome_points
from ..engine.kernels.layout import (
    BAR,
    INPUTS,
    PLANES,
    POLICY_WIDTH,
    SIDE_INPUTS,
    Floats,
)
from ..engine.net import Net, softmax
from ..rules.ruleset import Ruleset
from .games import Turns
from .gradients import backpropagate

RAW = (np.arange(INPUTS) % SIDE_INPUTS < PLANES * (BAR + 1)).astype(np.float32)
# A play's target is e times less likely for each such share of the stake that it costs.
SOFTNESS = 0.025


def random_policy(rng: np.random.Generator) -> Net:
    return Net.random((POLICY_WIDTH,), rng, outputs=1)


def policy_gradients(policy: Net, turns: Turns, rules: Ruleset) -> list[Floats]:
    """Return the gradient of the cross-entropy between the policy's choice and the main net's."""
    listed = np.arange(turns.results.shape[1]) < turns.counts[:, None]
    signals = policy.signals(net_inputs(rules, turns.results[listed])[0] * RAW)
    scores = np.zeros(listed.shape, np.float32)
    scores[listed] = signals[-1][:, 0]
    points = outcome_points(rules)
    stakes = np.maximum(turns.chances[:, :1] @ np.abs(points), 1)  # A sure draw has no stake.
    wanted = -(turns.chances @ points) / (SOFTNESS * stakes)
    slope = (softmax(scores, listed) - softmax(wanted, listed))[listed] / len(listed)
    return backpropagate(policy, signals, slope[:, None])
