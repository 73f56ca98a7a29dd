"""A training run, round by round."""

import time
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.loader import check_suits
from ..engine.net import Net
from ..engine.search import Search
from ..parallel.workers import Workers
from ..rules.ruleset import Ruleset
from .examples import GROUP, Examples, Replay, rival_examples
from .games import SelfPlay, Turns, are_learned
from .generation import DataGenerator
from .gradients import net_gradients
from .learner import Learner
from .policy import policy_gradients, random_policy
from .settings import Settings
from .starts import Starts

if TYPE_CHECKING:
    from .device.hardware import Device
    from .device.trainer import DeviceTrainer

_TASKS = 16  # A round has this many small tasks, so that no core waits long for the last one.
_POLICY_STEPS_A_ROUND = 8
_POLICY_WARM_UP_STEPS, _POLICY_READY_SHARE = 400, 0.2
_BOARDS_FOR_STARTS = 2000


def parts_of(net: Net, trains_specialist: bool) -> tuple[Net, Net | None]:
    """Return the part of a net that a run trains, and the other part.

    A new specialist starts as a copy of the main net.
    """
    main = replace(net, specialist=None)
    return (net.specialist or main, main) if trains_specialist else (main, net.specialist)


@dataclass
class Progress:
    """How far a run has come. Checkpoints store these fields by name, so they keep their names."""

    rounds: int = 0
    games: int = 0
    td_games: int = 0
    taught_games: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    device_seconds: float = 0.0
    owed_steps: float = 0.0
    scout_lessons_due: int = 0  # the steps that a new policy net needs before it shortlists well
    curve: list[tuple[float, float]] = field(default_factory=list)  # CPU minutes, error


@dataclass
class Run:
    """The whole state of a run. In each round, games are played while earlier ones are learned."""

    rules: Ruleset
    seconds: float
    seed: int
    settings: Settings
    origin: str | None  # the file of the net that the run started from
    earlier_runs: tuple[dict[str, Any], ...]
    learner: Learner
    policy: Learner
    replay: Replay
    progress: Progress = field(default_factory=Progress)
    teacher: str | None = None  # the file of a net that plays and labels in place of the learner
    partner: Net | None = None  # the part that is not in training: the specialist, or the main net
    device: "Device | None" = None  # plays, labels and learns, once TD(λ) is over
    _last_turns: list[Turns] = field(default_factory=list, init=False)

    @classmethod
    def begin(
        cls,
        rules: Ruleset,
        seconds: float,
        seed: int,
        settings: Settings,
        origin: Path | None,
        teacher: Path | None = None,
    ) -> "Run":
        """Start a run from a net's file, widened as `settings` say, or from random weights."""
        rng = np.random.default_rng(seed)
        whole = check_suits(Net.load(origin), rules) if origin else Net.random(settings.hidden, rng)
        net, partner = parts_of(whole, settings.specialist)
        if origin:
            net = net.grown(settings.hidden, rng)
        by_td = not (origin or teacher)
        return cls(
            rules,
            seconds,
            seed,
            settings,
            origin=str(origin.resolve()) if origin else None,
            earlier_runs=whole.recipe or (Net.load(teacher).recipe if teacher else ()),
            learner=Learner(net),
            policy=Learner(net.policy or random_policy(rng)),
            replay=Replay(settings.td_window, 1) if by_td else Replay(settings.window[1], GROUP),
            progress=Progress(scout_lessons_due=0 if net.policy else _POLICY_WARM_UP_STEPS),
            teacher=str(teacher.resolve()) if teacher else None,
            partner=partner,
        )

    def net(self) -> Net:
        """Return the weights as they are now, with their recipe."""
        this_run = {
            "rules": self.rules.name,
            "seed": self.seed,
            "games": self.progress.games,
            "td_games": self.progress.td_games,
            "taught_games": self.progress.taught_games,
            "cpu_hours": round(self.progress.cpu_seconds / 3600, 5),
            "device_hours": round(self.progress.device_seconds / 3600, 5),
            "settings": asdict(self.settings),
        }
        policy = self.policy.averaged() if self._has_policy else None
        return replace(self._whole(policy), recipe=(*self.earlier_runs, this_run))

    def _whole(self, policy: Net | None) -> Net:
        """Return the whole net: the part in training, with this policy net, and its partner."""
        part = replace(self.learner.averaged(), policy=policy)
        if self.partner and self.settings.specialist:
            return replace(self.partner, specialist=part)
        return replace(part, specialist=self.partner)

    @property
    def share_done(self) -> float:
        return min(self.progress.seconds / self.seconds, 1.0)

    def warm_up(self) -> None:
        """Compile the kernels, so that this is not counted as training time."""
        rng = np.random.default_rng(0)
        if self.device and not self._by_td:
            self._device_trainer.warm_up(self._player, self._starts(rng), rng)
        else:
            generator = self._generator(rng)
            rival_examples(generator.player.game(rng), generator.labeller, self.settings, rng)

    def advance(self, pool: Executor, cluster: Workers | None = None) -> None:
        """Do one round. The `pool` learns, and plays too unless there is a `cluster`."""
        began, cpu_began = time.monotonic(), time.process_time()
        progress, rng = self.progress, np.random.default_rng([self.seed, self.progress.rounds])
        if self._by_td and self._td_share_done >= 1:
            self.replay, progress.owed_steps = Replay(self.settings.window[1], GROUP), 0
        if self.device and not self._by_td:
            games = self._round_on_device(rng)
            progress.device_seconds += time.monotonic() - began
        else:
            games = self._round(pool, cluster, rng)
        if self._by_td:
            progress.td_games += games
        if self._is_taught:
            progress.taught_games += games
        progress.rounds += 1
        progress.games += games
        progress.seconds += time.monotonic() - began
        progress.cpu_seconds += time.process_time() - cpu_began

    def _round(self, pool: Executor, cluster: Workers | None, rng: np.random.Generator) -> int:
        labels_are_good = self._by_td or self._is_policy_ready
        own_stream, *streams = rng.spawn(_TASKS + 1)
        generator = self._generator(own_stream)
        learning = pool.submit(self._learn, self._last_turns, generator.player.net, own_stream)
        played = [*(cluster or pool).map(generator.generate, streams)]
        learning.result()

        self._last_turns = [game for task in played for game in task.games]
        if labels_are_good:
            self.replay.add(fresh := Examples.join([task.examples for task in played]))
            self._owe_steps(len(fresh.boards), len(self.replay))
        if cluster:
            self.progress.cpu_seconds += sum(task.cpu_seconds for task in played)
        return len(self._last_turns)

    def _round_on_device(self, rng: np.random.Generator) -> int:
        trainer, settings = self._device_trainer, self.settings
        stretch = trainer.play(self._player, self._starts(rng), rng)
        self._owe_steps(trainer.label(stretch), len(trainer.groups))
        if trainer.groups:
            # The device's window refills in seconds. Only these are kept, to start games from.
            self.replay.add(trainer.sample(_BOARDS_FOR_STARTS))
        steps, self.progress.owed_steps = divmod(self.progress.owed_steps, 1)
        trainer.train_net(int(steps), settings.rate * self._decay, self._window)
        trainer.train_policy(stretch, self._policy_rate)
        return stretch.games_ended

    @cached_property
    def _device_trainer(self) -> "DeviceTrainer":
        from .device.trainer import DeviceTrainer

        assert self.device
        seed = int(np.random.default_rng([self.seed, self.progress.rounds]).integers(2**62))
        trainer = DeviceTrainer(
            self.device, self.rules, self.settings, self.learner, self.policy, seed
        )
        self.learner, self.policy = trainer.learner, trainer.policy
        return trainer

    @property
    def _by_td(self) -> bool:
        return self.replay.group == 1

    @property
    def _td_share_done(self) -> float:
        settings = self.settings
        return max(self.progress.games / settings.td_games, self.share_done / settings.td_share)

    @property
    def _batch(self) -> int:
        return self.settings.td_batch if self._by_td else self.settings.batch

    @property
    def _has_policy(self) -> bool:
        return self.policy.steps >= self.progress.scout_lessons_due

    @property
    def _is_taught(self) -> bool:
        return bool(self.teacher) and self.share_done <= self.settings.taught_share

    @cached_property
    def _teacher_net(self) -> Net:
        return Net.load(Path(self.teacher or ""))

    @property
    def _is_policy_ready(self) -> bool:
        """Whether to keep labels: the policy net shortlists well, or the run cannot wait longer."""
        return self._is_taught or self._has_policy or self.share_done >= _POLICY_READY_SHARE

    @property
    def _player(self) -> Net:
        if self._is_taught:
            return self._teacher_net
        return self._whole(self.policy.averaged())

    @property
    def _decay(self) -> float:
        return float(np.interp(self.share_done, (self.settings.steady_share, 1), (1, 0.01)))

    @property
    def _policy_rate(self) -> float:
        return self.settings.scout_rate * max(self._decay, 0.2)

    @property
    def _window(self) -> int:
        return int(np.interp(self.share_done, (0, 1), self.settings.window))

    def _starts(self, rng: np.random.Generator) -> Starts:
        count = 0 if self._by_td or not self.replay else _BOARDS_FOR_STARTS
        recent = self.replay.sample(count, self.replay.capacity, rng).boards[:, 0]
        return Starts(self.rules, self.settings, recent)

    def _generator(self, rng: np.random.Generator) -> DataGenerator:
        net = self._player
        reach = float(np.interp(self._td_share_done, (0, 1), self.settings.td_reach))
        return DataGenerator(
            SelfPlay(net, self.rules),
            Search(net, self.rules),
            self._starts(rng),
            self.settings,
            reach if self._by_td else None,
        )

    def _owe_steps(self, fresh_groups: int, all_groups: int) -> None:
        reuse = self.settings.td_reuse if self._by_td else self.settings.reuse
        # While the window is nearly empty, full reuse would overfit its few games.
        filled = min(all_groups / (10 * self._batch * reuse), 1)
        self.progress.owed_steps += fresh_groups * reuse * filled / self._batch

    def _learn(self, games: list[Turns], player: Net, rng: np.random.Generator) -> None:
        settings, rules = self.settings, self.rules
        while self.progress.owed_steps >= 1:
            self.progress.owed_steps -= 1
            batch = self.replay.sample(self._batch, self._window, rng)
            slopes = net_gradients(self.learner.net, batch, rules, settings)
            self.learner.step(slopes, settings.rate * self._decay, settings.weight_decay)
        for first in range(0, len(games), settings.scout_batch)[:_POLICY_STEPS_A_ROUND]:
            turns = Turns.join(games[first : first + settings.scout_batch])
            turns = turns.only(are_learned(player, settings, turns.results[:, 0]))
            if len(turns.counts):
                slopes = policy_gradients(self.policy.net, turns, rules)
                self.policy.step(slopes, self._policy_rate, settings.weight_decay)
