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


def _choice(equities: Floats, settings: Settings) -> Floats:
    """Return how likely each result of a group is to be chosen. Equities are the next player's."""
    return softmax(-equities / settings.choice_width, np.ones(equities.shape, bool))


def net_gradients(net: Net, batch: Examples, rules: Ruleset, settings: Settings) -> list[Floats]:
    """Return the gradient of the loss, which is the mean over the boards of three terms.

    The first is the cross-entropy of the chances. The second is a Huber loss on each equity's error
    less its group's mean error, because choosing a play needs only those differences. The third is
    the cross-entropy of the choice within a group, which has no slope where one play is far ahead.
    """
    inputs, possible = net_inputs(rules, batch.boards.reshape(-1, BOARD))
    signals, points = net.signals(inputs), outcome_points(rules)
    chances = softmax(signals[-1], possible)
    equities = chances @ points
    guesses = equities.reshape(batch.equities.shape)
    errors = guesses - batch.equities
    pull = np.clip((errors - errors.mean(axis=1, keepdims=True)) / settings.rival_width, -1, 1)
    pull = settings.rival_weight * (pull - pull.mean(axis=1, keepdims=True))
    pull += settings.choice_weight * (
        _choice(batch.equities, settings) - _choice(guesses, settings)
    )
    slope = (chances - batch.targets.reshape(chances.shape)) * possible
    slope += pull.reshape(-1, 1) * chances * (points - equities[:, None])
    return backpropagate(net, signals, np.divide(slope, len(inputs), dtype=np.float32))
