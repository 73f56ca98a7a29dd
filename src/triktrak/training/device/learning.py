"""Learning from examples that never leave the device."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn import functional

from ...engine.kernels.layout import Floats
from ..learner import PARTS, Learner, StepFactors
from ..policy import SOFTNESS
from ..settings import Settings
from .hardware import Device, Tensor
from .judge import IMPOSSIBLE, logits


class Window:
    """A ring buffer of the latest rows of some columns.

    Its bounds are tensors, so a recorded step always samples from the current rows.
    """

    def __init__(self, device: Device, capacity: int) -> None:
        self._device, self._capacity, self._added = device, capacity, 0
        self._columns: list[Tensor] = []
        self._newest, self._reach = device.count_to(2)

    def __len__(self) -> int:
        return min(self._added, self._capacity)

    def add(self, columns: Sequence[Tensor]) -> None:
        if not self._columns:
            self._columns = [each.new_empty((self._capacity, *each.shape[1:])) for each in columns]
        count = min(len(columns[0]), self._capacity)
        places = (self._added + self._device.count_to(count)) % self._capacity
        for ring, fresh in zip(self._columns, columns, strict=True):
            ring[places] = fresh[:count]
        self._added += count
        self._newest.fill_(self._added - 1)
        self.keep_to(self._capacity)

    def keep_to(self, latest: int) -> None:
        """Sample only from the `latest` rows, until more are added."""
        self._reach.fill_(min(latest, len(self)))

    def sample(self, size: int) -> list[Tensor]:
        ages = torch.randint(2**62, (size,), device=self._device.place) % self._reach
        return [ring[(self._newest - ages) % self._capacity] for ring in self._columns]


class DeviceLearner(Learner):
    """A learner's copy on a device. It minimises a `loss` that draws its own batch."""

    def __init__(
        self, device: Device, learner: Learner, loss: Callable[[list[Tensor]], Tensor]
    ) -> None:
        self._device, self._loss, self.steps = device, loss, learner.steps
        for part in PARTS:
            setattr(self, part, [device.tensor(array) for array in learner.arrays(part)])
        self._factors = device.empty(len(StepFactors._fields), dtype=torch.float32)
        self._repeat = device.repeater(self._descend)

    def arrays(self, part: str) -> list[Floats]:
        return [tensor.cpu().numpy().copy() for tensor in getattr(self, part)]

    def learn(self, steps: int, rate: float, weight_decay: float) -> None:
        schedule = [self.next_factors(rate, weight_decay) for _ in range(steps)]
        for factors in self._device.tensor(np.array(schedule, np.float32)):
            self._factors.copy_(factors)
            self._repeat()

    def _descend(self) -> None:
        tensors: list[Tensor] = self.layers
        layers = [layer.detach().requires_grad_() for layer in tensors]
        self.update(
            list(torch.autograd.grad(self._loss(layers), layers)), StepFactors(*self._factors)
        )


def net_loss(
    layers: list[Tensor],
    encoded: tuple[Tensor, Tensor],
    labels: tuple[Tensor, Tensor],
    points: Tensor,
    settings: Settings,
) -> Tensor:
    """Return the loss whose gradient `gradients.net_gradients` computes."""
    (inputs, impossible), (targets, equities) = encoded, labels
    logs = logits(layers, inputs).masked_fill(impossible, IMPOSSIBLE).log_softmax(dim=1)
    errors = (logs.exp() * points).sum(dim=1).view_as(equities) - equities
    gaps = errors - errors.mean(dim=1, keepdim=True)
    rivalry = functional.smooth_l1_loss(gaps, torch.zeros_like(gaps), beta=settings.rival_width)
    entropy = -(targets.view_as(logs) * ~impossible * logs).sum(dim=1).mean()
    return entropy + settings.rival_weight * rivalry


def policy_loss(
    layers: list[Tensor], raw_inputs: Tensor, chances: Tensor, counts: Tensor, points: Tensor
) -> Tensor:
    """Return the loss whose gradient `policy.policy_gradients` computes."""
    unlisted = torch.arange(chances.shape[1], device=counts.device) >= counts[:, None]
    scores = logits(layers, raw_inputs).view_as(unlisted).masked_fill(unlisted, IMPOSSIBLE)
    stakes = (chances[:, :1] * points.abs()).sum(dim=2).clamp(min=1)
    wanted = -(chances * points).sum(dim=2) / (SOFTNESS * stakes)
    return functional.cross_entropy(scores, wanted.masked_fill(unlisted, IMPOSSIBLE).softmax(dim=1))
