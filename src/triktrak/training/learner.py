"""The loss, its gradient and the optimiser."""

import numpy as np

from ..engine.kernels.layout import BOARD, INPUTS, OUTCOMES, Floats
from ..engine.kernels.network import describe
from ..engine.net import Net
from .examples import Examples
from .settings import Settings

_MOMENTUM, _SQUARE_DECAY = 0.9, 0.99
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients for Muon


def gradients(net: Net, batch: Examples, points: Floats, settings: Settings) -> list[Floats]:
    """The gradient, for each layer, of the mean over the boards of two terms.

    They are the cross-entropy of the chances, and a Huber loss on each equity's error less its
    group's mean error: choosing a play needs only those differences.
    """
    boards = batch.boards.reshape(-1, BOARD)
    inputs = np.empty((len(boards), INPUTS), np.float32)
    possible = np.empty((len(boards), OUTCOMES), np.uint8)
    describe(boards, inputs, possible)
    signals, chances = net.forward(inputs, possible)

    equities = chances @ points
    errors = equities.reshape(batch.equities.shape) - batch.equities
    pull = np.clip((errors - errors.mean(axis=1, keepdims=True)) / settings.rival_width, -1, 1)
    pull = settings.rival_weight * (pull - pull.mean(axis=1, keepdims=True)).reshape(-1, 1)
    slope = (chances - batch.targets.reshape(chances.shape)) * possible
    slope += pull * chances * (points - equities[:, None])
    slope /= len(boards)

    result: list[Floats] = []
    ones = np.ones(len(boards), np.float32)
    for layer, signal in zip(net.layers[::-1], signals[::-1], strict=True):
        gradient = np.empty_like(layer)
        np.matmul(ones, slope, out=gradient[0])
        np.matmul(signal.T, slope, out=gradient[1:])
        result.insert(0, gradient)
        if signal is not inputs:
            slope = slope @ layer[1:].T
            slope *= signal > 0
    return result


def _orthogonalise(matrix: Floats) -> Floats:
    """Roughly the nearest matrix whose singular values are all 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    for _ in range(5):
        gram = matrix @ matrix.T
        factor = gram @ gram.T
        factor *= quintic
        factor += cubic * gram
        factor.flat[:: len(factor) + 1] += linear
        matrix = factor @ matrix
    return matrix


class Learner:
    """Muon for the hidden matrices, scaled to match AdamW, which takes the rest."""

    def __init__(self, net: Net) -> None:
        self.layers = [layer.copy() for layer in net.layers]
        self.means = [np.zeros_like(layer) for layer in net.layers]
        self.squares = [np.zeros_like(layer) for layer in net.layers]
        self.steps = 0

    def snapshot(self) -> Net:
        return Net(tuple(layer.copy() for layer in self.layers))

    def learn(self, batch: Examples, points: Floats, settings: Settings, rate: float) -> None:
        self.steps += 1
        slopes = gradients(Net(tuple(self.layers)), batch, points, settings)
        for layer, slope, mean, square in zip(
            self.layers, slopes, self.means, self.squares, strict=True
        ):
            # The small constant keeps a dead unit's averages from decaying into slow denormals.
            mean += (1 - _MOMENTUM) * (slope - mean) + 1e-15
            layer[1:] *= 1 - rate * settings.weight_decay
            by_adam = slice(None) if layer is self.layers[-1] else slice(1)
            square[by_adam] += (1 - _SQUARE_DECAY) * (slope[by_adam] ** 2 + 1e-20 - square[by_adam])
            spread = np.sqrt(square[by_adam] / (1 - _SQUARE_DECAY**self.steps)) + 1e-8
            layer[by_adam] -= rate / (1 - _MOMENTUM**self.steps) * mean[by_adam] / spread
            if layer is not self.layers[-1]:
                ahead = _MOMENTUM * mean[1:] + (1 - _MOMENTUM) * slope[1:]
                layer[1:] -= rate * 0.2 * max(ahead.shape) ** 0.5 * _orthogonalise(ahead)
