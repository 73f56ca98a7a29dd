"""A run's games, examples and learners, all on one device."""

import numpy as np
import torch

from ...engine.boards import outcome_points
from ...engine.net import Net
from ...rules.ruleset import Ruleset
from ..examples import Examples
from ..learner import Learner
from ..policy import RAW
from ..settings import Settings
from ..starts import Starts
from .games import Games, Segment, rival_examples
from .hardware import Device, Tensor
from .judge import Judge
from .learning import DeviceLearner, Window, net_loss, policy_loss

_TURNS_A_ROUND = 8
_TURNS_STAGGERED = 80
_POLICY_STEPS_A_ROUND, _POLICY_TURNS_A_STEP = 24, 2048


class DeviceTrainer:
    def __init__(
        self,
        device: Device,
        rules: Ruleset,
        settings: Settings,
        learner: Learner,
        policy: Learner,
        seed: int,
    ) -> None:
        torch.manual_seed(seed)
        self._settings, self._is_staggered = settings, False
        self._points, self._raw = device.tensor(outcome_points(rules)), device.tensor(RAW)
        self._judge = Judge(device, rules, learner.averaged())
        games = device.lanes // 2
        self._games = Games(device, self._judge, games)
        self.groups = Window(device, settings.window[1])
        self._turns = Window(device, games * _TURNS_A_ROUND)
        self._policy_batch = min(_POLICY_TURNS_A_STEP, games)
        self.learner = DeviceLearner(device, learner, self._net_loss)
        self.policy = DeviceLearner(device, policy, self._policy_loss)

    def warm_up(self, player: Net, starts: Starts, rng: np.random.Generator) -> None:
        self.label(self.play(player, starts, rng))

    def play(self, player: Net, starts: Starts, rng: np.random.Generator) -> Segment:
        self._judge.adopt(player)
        self._games.draw_starts(starts, rng)
        if not self._is_staggered:
            self._games.stagger(_TURNS_STAGGERED)
            self._is_staggered = True
        return self._games.play(_TURNS_A_ROUND)

    def label(self, segment: Segment) -> int:
        """Add the examples of the turns just played, and return their number."""
        examples = rival_examples(segment, self._judge, self._points, self._settings)
        self.groups.add(examples)
        return len(examples.boards)

    def sample(self, size: int) -> Examples:
        return Examples(*(column.cpu().numpy() for column in self.groups.sample(size)))

    def train_net(self, steps: int, rate: float, window: int) -> None:
        self.groups.keep_to(window)
        self.learner.learn(steps, rate, self._settings.weight_decay)

    def train_policy(self, segment: Segment, rate: float) -> None:
        columns = segment.results, segment.chances, segment.counts
        played = segment.results[:, :, 0].flatten(0, 1).contiguous()
        is_learned = self._judge.are_learned(played, self._settings.specialist)
        self._turns.add([column.flatten(0, 1)[is_learned] for column in columns])
        if self._turns:
            self.policy.learn(_POLICY_STEPS_A_ROUND, rate, self._settings.weight_decay)

    def _net_loss(self, layers: list[Tensor]) -> Tensor:
        boards, targets, equities = self.groups.sample(self._settings.batch)
        encoded = self._judge.encode(boards.flatten(0, 1))
        return net_loss(layers, encoded, (targets, equities), self._points, self._settings)

    def _policy_loss(self, layers: list[Tensor]) -> Tensor:
        results, chances, counts = self._turns.sample(self._policy_batch)
        raw_inputs = self._judge.encode(results.flatten(0, 1))[0] * self._raw
        return policy_loss(layers, raw_inputs, chances, counts, self._points)
