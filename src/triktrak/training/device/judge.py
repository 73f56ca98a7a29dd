"""A net's view of very many boards at once, at 0 plies and at 1."""

from typing import NamedTuple

import torch
from torch.nn import functional

from ...engine.brain import brain_of
from ...engine.kernels import lanes
from ...engine.kernels.layout import (
    BOARD,
    ENDINGS,
    INPUTS,
    KNEE,
    OUTCOMES,
    ROLL_CHANCES,
    ROLLS,
    SHORTLIST,
    Endings,
)
from ...engine.match_table import payoffs_at
from ...engine.net import Net
from ...engine.scout import scout_table
from ...engine.search import SCOUT_MARGIN
from ...rules.ruleset import Ruleset
from ...rules.stakes import PLAIN
from .hardware import Device, Records, Tensor

IMPOSSIBLE = -1e4  # a logit
_BOARDS_A_LANE = 16  # that go through the net, or are searched, at a time


class Verdicts(NamedTuple):
    chances: Tensor  # for the player on roll
    equities: Tensor  # for the player who moved
    phases: Tensor
    are_exact: Tensor


def logits(layers: list[Tensor], inputs: Tensor) -> Tensor:
    """As `Net.signals`. A unit is twice Huber's function of what is above 0, which is one pass."""
    sums = torch.addmm(layers[0][0], inputs, layers[0][1:])
    for layer in layers[1:]:
        zeros = sums.new_zeros(()).expand_as(sums)
        halves = functional.huber_loss(sums.relu_(), zeros, reduction="none", delta=KNEE)
        sums = torch.addmm(layer[0], halves, 2 * layer[1:])
    return sums


def turned(chances: Tensor) -> Tensor:
    return chances.roll(ENDINGS, dims=-1)


def pick(boards: Tensor, *places: Tensor) -> Tensor:
    """Some of the boards, copied eight bytes at a time."""
    return boards.view(torch.int64)[places].view(torch.uint8)


class Judge:
    """For plain stakes. `layers` and `scout` are those of the net that it last adopted."""

    def __init__(self, device: Device, rules: Ruleset, net: Net) -> None:
        self._device, self._ruleset = device, rules
        brain = brain_of(net, rules)
        self._rules, self._endings = brain.rules, Endings(*map(device.tensor, brain.endings))
        self._states = device.records(payoffs_at(rules, PLAIN)[1].states)
        self._works = Records(device.empty(device.lanes, lanes.LANE.itemsize), lanes.LANE)
        self._roll_chances = device.tensor(ROLL_CHANCES)
        self._precision = torch.float16 if device.is_gpu else torch.float32
        self.adopt(net)

    def adopt(self, net: Net) -> None:
        assert net.scout
        self._layers = [self._device.tensor(layer).to(self._precision) for layer in net.layers]
        self._scout = self._device.tensor(scout_table(net.scout, self._ruleset))

    def describe(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        """Each board's inputs, and its outcomes that can no longer happen."""
        device, count = self._device, len(boards)
        inputs = device.empty(count, INPUTS, dtype=torch.float32)
        possible = device.empty(count, OUTCOMES)
        device.run(lanes.describe_each, count, self._rules, boards, inputs, possible)
        return inputs, possible == 0

    def appraise(self, boards: Tensor) -> Verdicts:
        device, count = self._device, len(boards)
        parts = boards.split(_BOARDS_A_LANE * device.lanes)
        chances = torch.cat([self._chances(part) for part in parts])
        equities = device.empty(count, dtype=torch.float64)
        verdicts = Verdicts(chances, equities, device.empty(count), device.empty(count))
        judge = self._endings, self._rules, self._states
        device.run(lanes.settle_each, count, *judge, boards, *verdicts)
        return verdicts

    def _chances(self, boards: Tensor) -> Tensor:
        inputs, impossible = self.describe(boards)
        sums = logits(self._layers, inputs.to(self._precision)).float()
        return sums.masked_fill_(impossible, IMPOSSIBLE).softmax(dim=1)

    def results(self, boards: Tensor, rolls: Tensor) -> tuple[Tensor, Tensor]:
        """Every result of each board's roll, and how many each has. There is a lane a board."""
        device, count = self._device, len(boards)
        counts = device.empty(count, dtype=torch.int64)
        device.run(lanes.list_plays, count, self._works, self._rules, boards, rolls, counts)
        listed = self._works.rows[:, : lanes.LANE["results"].itemsize].unflatten(1, (-1, BOARD))
        return pick(listed, *_places(counts)), counts

    def look_ahead(self, boards: Tensor) -> Tensor:
        """The chances of unfinished boards, averaged over the best reply to each roll."""
        parts = boards.split(_BOARDS_A_LANE * self._device.lanes)
        return torch.cat([self._look_ahead(part) for part in parts])

    def _look_ahead(self, boards: Tensor) -> Tensor:
        device, items = self._device, len(ROLLS) * len(boards)
        replies = device.empty(items, SHORTLIST, BOARD)
        counts = device.empty(items, dtype=torch.int64)
        scouting = self._works, self._rules, self._scout, SCOUT_MARGIN
        device.run(lanes.list_replies, device.lanes, *scouting, boards, replies, counts)
        places = _places(counts)
        verdicts = self.appraise(pick(replies, *places))
        equities = verdicts.equities.new_full((items, SHORTLIST), -torch.inf)
        equities[places] = verdicts.equities
        best = verdicts.chances[counts.cumsum(0) - counts + equities.argmax(dim=1)]
        by_roll = best.view(len(ROLLS), len(boards), OUTCOMES)
        return turned((by_roll * self._roll_chances[:, None, None]).sum(dim=0))


def _places(counts: Tensor) -> tuple[Tensor, Tensor]:
    """The row and the column of each item, in rows that hold so many."""
    rows = torch.repeat_interleave(counts)
    return rows, torch.arange(len(rows), device=rows.device) - (counts.cumsum(0) - counts)[rows]
