"""The optimiser. It uses only arithmetic operators, so it also works on PyTorch's tensors."""

from typing import NamedTuple

import numpy as np

from ..engine.kernels.layout import Floats
from ..engine.net import Net

PARTS = ("layers", "averages", "means", "squares")
_MOMENTUM, _SQUARE_DECAY = 0.9, 0.99
_WARM_UP_STEPS, _AVERAGED_STEPS = 50, 100
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients for Muon


class StepFactors(NamedTuple):
    """The numbers, other than the gradients, that change from step to step."""

    rate: float
    kept: float  # the share of each weight that its decay leaves
    mean_filled: float  # Adam's corrections for averages that began at 0
    square_filled: float
    averaged_steps: float


def _orthogonalise(matrix: Floats) -> Floats:
    """Return roughly the nearest matrix whose singular values are all 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    nearest: Floats = matrix / ((matrix * matrix).sum() ** 0.5 + 1e-12)
    for _ in range(5):
        gram = nearest @ nearest.T
        factor = gram @ gram.T
        factor *= quintic
        factor += cubic * gram
        nearest = factor @ nearest + linear * nearest
    return nearest


class Learner:
    """A net's optimiser: Muon for the hidden matrices, scaled to match, and AdamW for the rest."""

    def __init__(self, net: Net) -> None:
        self.layers = [layer.copy() for layer in net.layers]
        self.averages = [layer.copy() for layer in net.layers]
        self.means = [np.zeros_like(layer) for layer in net.layers]
        self.squares = [np.zeros_like(layer) for layer in net.layers]
        self.steps = 0

    @property
    def net(self) -> Net:
        """The weights that are being changed."""
        return Net(tuple(self.layers))

    def averaged(self) -> Net:
        """Return a copy of the weights' running average, which is free of the last steps' noise."""
        return Net(tuple(self.arrays("averages")))

    def arrays(self, part: str) -> list[Floats]:
        """Return a copy of one of the PARTS."""
        return [array.copy() for array in getattr(self, part)]

    def step(self, slopes: list[Floats], rate: float, weight_decay: float) -> None:
        self.update(slopes, self.next_factors(rate, weight_decay))

    def next_factors(self, rate: float, weight_decay: float) -> StepFactors:
        self.steps += 1
        rate *= min(self.steps / _WARM_UP_STEPS, 1)
        return StepFactors(
            rate,
            kept=1 - rate * weight_decay,
            mean_filled=1 - _MOMENTUM**self.steps,
            square_filled=1 - _SQUARE_DECAY**self.steps,
            averaged_steps=min(1 + self.steps / 20, _AVERAGED_STEPS),
        )

    def update(self, slopes: list[Floats], factors: StepFactors) -> None:
        for layer, slope, mean, square in zip(
            self.layers, slopes, self.means, self.squares, strict=True
        ):
            # The small constant keeps a dead unit's averages from decaying into slow denormals.
            mean += (1 - _MOMENTUM) * (slope - mean) + 1e-15
            layer[1:] *= factors.kept
            by_adam = slice(None) if layer is self.layers[-1] else slice(1)
            square[by_adam] += (1 - _SQUARE_DECAY) * (slope[by_adam] ** 2 + 1e-20 - square[by_adam])
            spread = (square[by_adam] / factors.square_filled) ** 0.5 + 1e-8
            layer[by_adam] -= factors.rate / factors.mean_filled * mean[by_adam] / spread
            if layer is not self.layers[-1]:
                ahead = _MOMENTUM * mean[1:] + (1 - _MOMENTUM) * slope[1:]
                layer[1:] -= 0.2 * max(ahead.shape) ** 0.5 * factors.rate * _orthogonalise(ahead)
        for average, layer in zip(self.averages, self.layers, strict=True):
            average += (layer - average) / factors.averaged_steps
