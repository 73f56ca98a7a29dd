"""Evaluating very many boards at once, at 0 plies and at 1."""

from typing import NamedTuple

import torch
from torch.nn import functional

from ...engine.kernels import lanes
from ...engine.kernels.layout import (
    BOARD,
    ENDINGS,
    INPUTS,
    KNEE,
    OUTCOMES,
    ROLL_CHANCES,
    ROLLS,
    BearoffTables,
)
from ...engine.loader import build_model
from ...engine.match_table import payoffs_at
from ...engine.net import Net
from ...rules.ruleset import Ruleset
from ...rules.stakes import PLAIN
from .hardware import Device, Records, Tensor

IMPOSSIBLE = -1e4  # a logit
_EQUITY_RANGE = 64  # wider than any two equities lie apart
_BOARDS_A_LANE = 16  # The net takes this many boards for each lane at a time.


class Evaluated(NamedTuple):
    chances: Tensor  # for the player on roll
    equities: Tensor  # for the player who moved
    phases: Tensor
    are_exact: Tensor


def logits(layers: list[Tensor], inputs: Tensor) -> Tensor:
    """Run the forward pass of `Net.signals`, and return the logits.

    The activation is twice Huber's function of what is above 0, which PyTorch computes in one pass.
    """
    sums = torch.addmm(layers[0][0], inputs, layers[0][1:])
    for layer in layers[1:]:
        zeros = sums.new_zeros(()).expand_as(sums)
        halves = functional.huber_loss(sums.relu_(), zeros, reduction="none", delta=KNEE)
        sums = torch.addmm(layer[0], halves, 2 * layer[1:])
    return sums


def turned(chances: Tensor) -> Tensor:
    return chances.roll(ENDINGS, dims=-1)


def pick(boards: Tensor, *places: Tensor) -> Tensor:
    """Return some of the boards, copied eight bytes at a time."""
    return boards.view(torch.int64)[places].view(torch.uint8)


class Judge:
    """Evaluates boards cubeless, with the net that it last adopted. It needs no policy net."""

    def __init__(self, device: Device, rules: Ruleset, net: Net) -> None:
        self._device = device
        model = build_model(net, rules)
        self._rules, self._tables = model.rules, BearoffTables(*map(device.tensor, model.tables))
        self._states = device.records(payoffs_at(rules, PLAIN)[1].states)
        self._works = Records(device.empty(device.lanes, lanes.LANE.itemsize), lanes.LANE)
        self._rolls, self._roll_chances = device.tensor(ROLLS), device.tensor(ROLL_CHANCES)
        self._precision = torch.float16 if device.is_gpu else torch.float32
        self.adopt(net)

    def adopt(self, net: Net) -> None:
        self._parts = [
            [self._device.tensor(layer).to(self._precision) for layer in part.layers]
            for part in net.parts
        ]

    def are_learned(self, boards: Tensor, is_specialist: bool) -> Tensor:
        """Return which boards the part in training judges, as `games.are_learned` does."""
        if len(self._parts) == 1:
            return torch.ones_like(boards[:, 0], dtype=torch.bool)
        return self._are_hard(boards) == is_specialist

    def _are_hard(self, boards: Tensor) -> Tensor:
        marks = self._device.empty(len(boards))
        self._device.run(lanes.mark_each, len(boards), boards, marks)
        return marks != 0

    def encode(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        """Return each board's inputs, and its outcomes that can no longer happen."""
        device, count = self._device, len(boards)
        inputs = device.empty(count, INPUTS, dtype=torch.float32)
        possible = device.empty(count, OUTCOMES)
        device.run(lanes.encode_each, count, self._rules, boards, inputs, possible)
        return inputs, possible == 0

    def evaluate_boards(self, boards: Tensor) -> Evaluated:
        device, count = self._device, len(boards)
        parts = boards.split(_BOARDS_A_LANE * device.lanes)
        chances = torch.cat([self._chances(part) for part in parts])
        equities = device.empty(count, dtype=torch.float64)
        evaluated = Evaluated(chances, equities, device.empty(count), device.empty(count))
        judge = self._tables, self._rules, self._states
        device.run(lanes.correct_each, count, *judge, boards, *evaluated)
        return evaluated

    def _chances(self, boards: Tensor) -> Tensor:
        inputs, impossible = self.encode(boards)
        inputs = inputs.to(self._precision)
        sums = logits(self._parts[0], inputs)
        if len(self._parts) > 1:
            hard = self._are_hard(boards)
            sums[hard] = logits(self._parts[1], inputs[hard])
        return sums.float().masked_fill_(impossible, IMPOSSIBLE).softmax(dim=1)

    def results(self, boards: Tensor, rolls: Tensor) -> tuple[Tensor, Tensor]:
        """Return every result of each board's roll, and their counts. Each board needs a lane."""
        device, count = self._device, len(boards)
        counts = device.empty(count, dtype=torch.int64)
        device.run(lanes.list_plays, count, self._works, self._rules, boards, rolls, counts)
        listed = self._works.rows[:, : lanes.LANE["results"].itemsize].unflatten(1, (-1, BOARD))
        return pick(listed, *_places(counts)), counts

    def look_ahead(self, boards: Tensor) -> Tensor:
        """Return the chances of unfinished boards, averaged over the best reply to each roll."""
        rolls = self._rolls.repeat(len(boards), 1).split(self._device.lanes)
        turns = boards.repeat_interleave(len(ROLLS), dim=0).split(self._device.lanes)
        best = torch.cat([*map(self._best_chances, turns, rolls)]).view(-1, len(ROLLS), OUTCOMES)
        return turned((best * self._roll_chances[:, None]).sum(dim=1))

    def _best_chances(self, boards: Tensor, rolls: Tensor) -> Tensor:
        results, counts = self.results(boards, rolls)
        evaluated = self.evaluate_boards(results)
        return evaluated.chances[best_first(counts, evaluated.equities)[counts.cumsum(0) - counts]]


def best_first(counts: Tensor, merits: Tensor) -> Tensor:
    """Return the order that sorts each of some lists, best first.

    The lists lie one after another in `merits`, and `counts` has their lengths.
    """
    lists = torch.repeat_interleave(counts, output_size=len(merits))
    return (lists * _EQUITY_RANGE - merits).argsort(stable=True)


def _places(counts: Tensor) -> tuple[Tensor, Tensor]:
    """Return the row and the column of each item, in rows whose lengths are `counts`."""
    rows = torch.repeat_interleave(counts)
    return rows, torch.arange(len(rows), device=rows.device) - (counts.cumsum(0) - counts)[rows]
