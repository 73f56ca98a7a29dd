"""The main net's loss, and its gradient."""

import numpy as np

from ..engine.boards import net_inputs, outcome_points
from ..engine.kernels.layout import BOARD, KNEE, Floats
from ..engine.net import Net, softmax
from ..rules.ruleset import Ruleset
from .examples import Examples
from .settings import Settings


def backpropagate(net: Net, signals: list[Floats], slope: Floats) -> list[Floats]:
    """Return each layer's gradient, from the slope of the loss at the net's outputs."""
    gradients = [np.empty_like(layer) for layer in net.layers]
    ones = np.ones(len(slope), np.float32)
    for at in reversed(range(len(net.layers))):
        np.matmul(ones, slope, out=gradients[at][0])
        np.matmul(signals[at].T, slope, out=gradients[at][1:])
        if at:
            slope = slope @ net.layers[at][1:].T
            slope *= 2 * np.minimum(np.sqrt(signals[at]), KNEE)
    return gradients


def net_gradients(net: Net, batch: Examples, rules: Ruleset, settings: Settings) -> list[Floats]:
    """Return the gradient of the loss, which is the mean over the boards of two terms.

    One is the cross-entropy of the chances. The other is a Huber loss on each equity's error less
    its group's mean error, because choosing a play needs only those differences.
    """
    inputs, possible = net_inputs(rules, batch.boards.reshape(-1, BOARD))
    signals, points = net.signals(inputs), outcome_points(rules)
    chances = softmax(signals[-1], possible)
    equities = chances @ points
    errors = equities.reshape(batch.equities.shape) - batch.equities
    pull = np.clip((errors - errors.mean(axis=1, keepdims=True)) / settings.rival_width, -1, 1)
    pull = settings.rival_weight * (pull - pull.mean(axis=1, keepdims=True)).reshape(-1, 1)
    slope = (chances - batch.targets.reshape(chances.shape)) * possible
    slope += pull * chances * (points - equities[:, None])
    return backpropagate(net, signals, np.divide(slope, len(inputs), dtype=np.float32))
