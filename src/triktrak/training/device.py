"""Learning and labelling in large batches, through PyTorch, on a GPU where there is one.

The CPU's cores still play the games, list the replies and describe the boards.
"""

from typing import Any

import numpy as np
import torch
from torch.nn import functional

from ..engine.boards import count_planes, in_contact, net_inputs, outcome_points
from ..engine.kernels.layout import (
    BAR,
    BOARD,
    KNEE,
    OUTCOMES,
    PLANES,
    ROLLS,
    SHORTLIST,
    SIDE,
    SIDE_INPUTS,
    Bytes,
    Floats,
)
from ..engine.net import Net
from ..engine.search import Search
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.ruleset import Ruleset
from .examples import Examples
from .learner import PARTS, Learner
from .settings import Settings

Tensor = Any

_DESIGNED = PLANES * (BAR + 1)
_BOARDS_DESCRIBED = 512  # at a time, so that their inputs stay in the CPU's cache
_BOARDS_LABELLED = 4096


class Device:
    def __init__(self, name: str) -> None:
        try:
            self._device = torch.device(name)
            self.tensor(np.ones(1, np.float32)).sum().item()
        except (RuntimeError, AssertionError, ImportError) as error:
            reason = str(error).strip().splitlines()[0][:200]
            raise InvalidOptionError("bad_device", name=excerpt(name), reason=reason) from error
        if self._device.type == "cuda":
            torch.set_float32_matmul_precision("high")
        torch.set_num_threads(1)  # the trainer's own threads fill the cores

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self._device)

    def learner(self, learner: Learner) -> Learner:
        return _DeviceLearner(learner, self)

    def labeller(self, net: Net, rules: Ruleset) -> Search:
        return _DeviceSearch(net, rules, self) if net.scout else Search(net, rules)

    def log_chances(self, rules: Ruleset, layers: list[Tensor], boards: Bytes) -> Tensor:
        """Only the designed inputs are sent. The rest follow from the counts, on the device."""
        designed = np.empty((len(boards), 2, SIDE_INPUTS - _DESIGNED), np.float32)
        possible = np.empty((len(boards), OUTCOMES), bool)
        for first in range(0, len(boards), _BOARDS_DESCRIBED):
            part = slice(first, first + _BOARDS_DESCRIBED)
            inputs, possible[part] = net_inputs(rules, boards[part])
            designed[part] = inputs.reshape(-1, 2, SIDE_INPUTS)[:, :, _DESIGNED:]
        counts = self.tensor(boards).view(-1, 2, SIDE)[:, :, : BAR + 1].long()
        planes = self.tensor(count_planes(rules))[counts].transpose(2, 3).flatten(2)
        signals = torch.cat([planes, self.tensor(designed)], dim=2).flatten(1)
        for layer in layers:
            sums = torch.addmm(layer[0], signals, layer[1:])
            bent = sums.clamp(0, KNEE)
            signals = bent * (2 * sums - bent)
        return sums.masked_fill(~self.tensor(possible), -1e4).log_softmax(dim=1)


class _DeviceLearner(Learner):
    def __init__(self, learner: Learner, device: Device) -> None:
        self._device, self.steps = device, learner.steps
        for part in PARTS:
            setattr(self, part, [device.tensor(array) for array in learner.arrays(part)])

    def arrays(self, part: str) -> list[Floats]:
        return [tensor.cpu().numpy().copy() for tensor in getattr(self, part)]

    def gradients(self, batch: Examples, rules: Ruleset, settings: Settings) -> list[Tensor]:
        """Of the loss that `gradients.net_gradients` describes."""
        tensors: list[Tensor] = self.layers
        layers, send = [layer.detach().requires_grad_() for layer in tensors], self._device.tensor
        logs = self._device.log_chances(rules, layers, batch.boards.reshape(-1, BOARD))
        targets = send(batch.targets).view(logs.shape) * (logs > -1e3)
        errors = (logs.exp() * send(outcome_points(rules))).sum(dim=1).view(batch.equities.shape)
        errors = errors - send(batch.equities)
        gaps = errors - errors.mean(dim=1, keepdim=True)
        rivalry = functional.smooth_l1_loss(gaps, torch.zeros_like(gaps), beta=settings.rival_width)
        loss = settings.rival_weight * rivalry - (targets * logs).sum(dim=1).mean()
        return list(torch.autograd.grad(loss, layers))


class _DeviceSearch(Search):
    """For plain stakes. Races stay on the CPU, which has the exact tables."""

    def __init__(self, net: Net, rules: Ruleset, device: Device) -> None:
        super().__init__(net, rules)
        self._device, self._layers = device, [device.tensor(layer) for layer in net.layers]

    def replies(self, boards: Bytes) -> tuple[Bytes, Floats]:
        results = np.empty((len(boards), len(ROLLS), BOARD), np.uint8)
        chances = np.empty((len(boards), len(ROLLS), OUTCOMES), np.float32)
        contact = in_contact(self.rules, boards)
        fought = np.flatnonzero(contact)
        jobs = [(super().replies, np.flatnonzero(~contact))]
        for first in range(0, len(fought), _BOARDS_LABELLED):
            jobs.append((self._reply_on_device, fought[first : first + _BOARDS_LABELLED]))
        for reply, rows in jobs:
            found = reply(boards[rows])
            results[rows] = found[0].reshape(-1, len(ROLLS), BOARD)
            chances[rows] = found[1].reshape(-1, len(ROLLS), OUTCOMES)
        return results.reshape(-1, BOARD), chances.reshape(-1, OUTCOMES)

    def _reply_on_device(self, boards: Bytes) -> tuple[Bytes, Floats]:
        listed, ends = self.shortlists(boards)
        chances = self._device.log_chances(self.rules, self._layers, listed).exp()
        raced = np.flatnonzero(~in_contact(self.rules, listed))
        chances[self._device.tensor(raced)] = self._device.tensor(self.prospects(listed[raced], 0))
        theirs = (chances * self._device.tensor(self.points)).sum(dim=1)
        firsts, lasts = (self._device.tensor(at)[:, None] for at in (np.r_[0, ends[:-1]], ends - 1))
        rivals = torch.minimum(firsts + torch.arange(SHORTLIST, device=firsts.device), lasts)
        best = rivals.gather(1, theirs[rivals].argmin(dim=1, keepdim=True))[:, 0]
        return listed[best.cpu().numpy()], chances[best].cpu().numpy()
