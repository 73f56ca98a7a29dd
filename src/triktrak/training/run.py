"""A training run, round by round."""

import time
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.brain import check_suits
from ..engine.crews import Crew
from ..engine.net import Net
from ..engine.search import Search
from ..rules.ruleset import Ruleset
from .examples import GROUP, Examples, Replay, rival_examples
from .games import SelfPlay, Turns, are_learned
from .gradients import net_gradients
from .learner import Learner
from .practice import Practice
from .scout import random_scout, scout_gradients
from .settings import Settings
from .starts import Starts

if TYPE_CHECKING:
    from .device.hardware import Device
    from .device.school import School

_TASKS = 16  # in a round; small ones, so that no core waits long for the last
_SCOUT_STEPS_A_ROUND = 8
_SCOUT_LESSONS, _SCOUT_READY_SHARE = 400, 0.2
_BOARDS_FOR_STARTS = 2000


def parts_of(net: Net, trains_specialist: bool) -> tuple[Net, Net | None]:
    """The part that a run trains, and the other. A new specialist is a copy of the main net."""
    main = replace(net, specialist=None)
    return (net.specialist or main, main) if trains_specialist else (main, net.specialist)


@dataclass
class Progress:
    rounds: int = 0
    games: int = 0
    td_games: int = 0
    taught_games: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    device_seconds: float = 0.0
    owed_steps: float = 0.0
    scout_lessons_due: int = 0  # steps before a new scout shortlists well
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
    scout: Learner
    replay: Replay
    progress: Progress = field(default_factory=Progress)
    teacher: str | None = None  # the file of a net that plays and labels in the learner's stead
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
        """A run from a net's file, grown to the widths in `settings`, or from random weights."""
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
            scout=Learner(net.scout or random_scout(rng)),
            replay=Replay(settings.td_window, 1) if by_td else Replay(settings.window[1], GROUP),
            progress=Progress(scout_lessons_due=0 if net.scout else _SCOUT_LESSONS),
            teacher=str(teacher.resolve()) if teacher else None,
            partner=partner,
        )

    def net(self) -> Net:
        """The weights as they are now, with their recipe."""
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
        scout = self.scout.averaged() if self._has_scout else None
        return replace(self._whole(scout), recipe=(*self.earlier_runs, this_run))

    def _whole(self, scout: Net | None) -> Net:
        """The part that is in training, with this scout, joined to its partner."""
        part = replace(self.learner.averaged(), scout=scout)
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
            self._school.warm_up(self._player, self._starts(rng), rng)
        else:
            practice = self._practice(rng)
            rival_examples(practice.player.game(rng), practice.labeller, self.settings, rng)

    def advance(self, pool: Executor, cluster: Crew | None = None) -> None:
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

    def _round(self, pool: Executor, cluster: Crew | None, rng: np.random.Generator) -> int:
        labels_are_good = self._by_td or self._is_scout_ready
        own_stream, *streams = rng.spawn(_TASKS + 1)
        practice = self._practice(own_stream)
        learning = pool.submit(self._learn, self._last_turns, practice.player.net, own_stream)
        played = [*(cluster or pool).map(practice.task, streams)]
        learning.result()

        self._last_turns = [game for task in played for game in task.games]
        if labels_are_good:
            self.replay.add(fresh := Examples.join([task.examples for task in played]))
            self._owe_steps(len(fresh.boards), len(self.replay))
        if cluster:
            self.progress.cpu_seconds += sum(task.cpu_seconds for task in played)
        return len(self._last_turns)

    def _round_on_device(self, rng: np.random.Generator) -> int:
        school, settings = self._school, self.settings
        stretch = school.play(self._player, self._starts(rng), rng)
        self._owe_steps(school.label(stretch), len(school.groups))
        if school.groups:
            # The device's window refills in seconds. Only these are kept, to start games from.
            self.replay.add(school.sample(_BOARDS_FOR_STARTS))
        steps, self.progress.owed_steps = divmod(self.progress.owed_steps, 1)
        school.teach_net(int(steps), settings.rate * self._decay, self._window)
        school.teach_scout(stretch, self._scout_rate)
        return stretch.games_ended

    @cached_property
    def _school(self) -> "School":
        from .device.school import School

        assert self.device
        seed = int(np.random.default_rng([self.seed, self.progress.rounds]).integers(2**62))
        school = School(self.device, self.rules, self.settings, self.learner, self.scout, seed)
        self.learner, self.scout = school.learner, school.scout
        return school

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
    def _has_scout(self) -> bool:
        return self.scout.steps >= self.progress.scout_lessons_due

    @property
    def _is_taught(self) -> bool:
        return bool(self.teacher) and self.share_done <= self.settings.taught_share

    @cached_property
    def _teacher_net(self) -> Net:
        return Net.load(Path(self.teacher or ""))

    @property
    def _is_scout_ready(self) -> bool:
        """Labels are thrown away until it shortlists well, or a short run can wait no longer."""
        return self._is_taught or self._has_scout or self.share_done >= _SCOUT_READY_SHARE

    @property
    def _player(self) -> Net:
        if self._is_taught:
            return self._teacher_net
        return self._whole(self.scout.averaged())

    @property
    def _decay(self) -> float:
        return float(np.interp(self.share_done, (self.settings.steady_share, 1), (1, 0.01)))

    @property
    def _scout_rate(self) -> float:
        return self.settings.scout_rate * max(self._decay, 0.2)

    @property
    def _window(self) -> int:
        return int(np.interp(self.share_done, (0, 1), self.settings.window))

    def _starts(self, rng: np.random.Generator) -> Starts:
        count = 0 if self._by_td or not self.replay else _BOARDS_FOR_STARTS
        recent = self.replay.sample(count, self.replay.capacity, rng).boards[:, 0]
        return Starts(self.rules, self.settings, recent)

    def _practice(self, rng: np.random.Generator) -> Practice:
        net = self._player
        reach = float(np.interp(self._td_share_done, (0, 1), self.settings.td_reach))
        return Practice(
            SelfPlay(net, self.rules),
            Search(net, self.rules),
            self._starts(rng),
            self.settings,
            reach if self._by_td else None,
        )

    def _owe_steps(self, fresh_groups: int, all_groups: int) -> None:
        reuse = self.settings.td_reuse if self._by_td else self.settings.reuse
        # While the window is nearly empty, full reuse would learn its few games by heart.
        filled = min(all_groups / (10 * self._batch * reuse), 1)
        self.progress.owed_steps += fresh_groups * reuse * filled / self._batch

    def _learn(self, games: list[Turns], player: Net, rng: np.random.Generator) -> None:
        settings, rules = self.settings, self.rules
        while self.progress.owed_steps >= 1:
            self.progress.owed_steps -= 1
            batch = self.replay.sample(self._batch, self._window, rng)
            slopes = net_gradients(self.learner.net, batch, rules, settings)
            self.learner.step(slopes, settings.rate * self._decay, settings.weight_decay)
        for first in range(0, len(games), settings.scout_batch)[:_SCOUT_STEPS_A_ROUND]:
            turns = Turns.join(games[first : first + settings.scout_batch])
            turns = turns.only(are_learned(player, settings, turns.results[:, 0]))
            if len(turns.counts):
                slopes = scout_gradients(self.scout.net, turns, rules)
                self.scout.step(slopes, self._scout_rate, settings.weight_decay)
