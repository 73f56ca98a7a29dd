"""A training run, round by round."""

import time
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.boards import outcome_points
from ..engine.net import Net
from ..engine.search import Search
from ..rules.ruleset import Ruleset
from .examples import GROUP, Examples, Replay, rival_examples, td_examples
from .games import SelfPlay, Turns
from .gradients import net_gradients
from .learner import Learner
from .scout import random_scout, scout_gradients
from .settings import Settings

_TASKS = 16  # in a round; small ones, so that no core waits long for the last
_TD_GAMES_A_TASK, _RIVAL_GAMES_A_TASK = 10, 4
_SCOUT_READY_STEPS, _SCOUT_READY_SHARE = 400, 0.2


@dataclass
class Progress:
    rounds: int = 0
    games: int = 0
    td_games: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    owed_steps: float = 0.0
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
    _last_turns: list[Turns] = field(default_factory=list, init=False)

    @classmethod
    def begin(
        cls, rules: Ruleset, seconds: float, seed: int, settings: Settings, origin: Path | None
    ) -> "Run":
        """A run from a net's file, or from random weights."""
        rng = np.random.default_rng(seed)
        if origin:
            net, replay = Net.load(origin), Replay(settings.window[1], GROUP)
        else:
            net, replay = Net.random(settings.hidden, rng), Replay(settings.td_window, group=1)
        settings = replace(settings, hidden=net.hidden)
        name = str(origin.resolve()) if origin else None
        scout = Learner(net.scout or random_scout(rng))
        return cls(rules, seconds, seed, settings, name, net.recipe, Learner(net), scout, replay)

    def net(self) -> Net:
        """The weights as they are now, with their recipe."""
        this_run = {
            "rules": self.rules.name,
            "seed": self.seed,
            "games": self.progress.games,
            "td_games": self.progress.td_games,
            "cpu_hours": round(self.progress.cpu_seconds / 3600, 5),
            "settings": asdict(self.settings),
        }
        scout = self.scout.averaged() if self.scout.steps >= _SCOUT_READY_STEPS else None
        return replace(self.learner.averaged(), recipe=(*self.earlier_runs, this_run), scout=scout)

    @property
    def share_done(self) -> float:
        return min(self.progress.seconds / self.seconds, 1.0)

    def warm_up(self) -> None:
        """Compile the kernels, so that this is not counted as training time."""
        player, rng = SelfPlay(self.learner.net, self.rules), np.random.default_rng(0)
        rival_examples(player.game(rng), self._labeller(player), self.settings, rng)

    def advance(self, pool: Executor) -> None:
        """Do one round."""
        began, cpu_began = time.monotonic(), time.process_time()
        settings, progress = self.settings, self.progress
        if self._by_td and self._td_share_done >= 1:
            self.replay, progress.owed_steps = Replay(settings.window[1], GROUP), 0
        player = SelfPlay(self.learner.averaged(), self.rules)
        labeller = self._labeller(player)
        # Labels are thrown away until the scout shortlists well, or a short run can wait no longer.
        scout_ready = (
            self.scout.steps >= _SCOUT_READY_STEPS or self.share_done >= _SCOUT_READY_SHARE
        )

        own_stream, *streams = np.random.default_rng([self.seed, progress.rounds]).spawn(_TASKS + 1)
        learning = pool.submit(self._learn, self._last_turns, own_stream)
        playing = [pool.submit(self._play, player, labeller, stream) for stream in streams]
        games = [game for task in playing for game in task.result()]
        learning.result()

        self._last_turns = [turns for turns, _ in games]
        if self._by_td or scout_ready:
            self._remember(Examples.join([examples for _, examples in games]))
        if self._by_td:
            progress.td_games += len(games)
        progress.rounds += 1
        progress.games += len(games)
        progress.seconds += time.monotonic() - began
        progress.cpu_seconds += time.process_time() - cpu_began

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

    def _labeller(self, player: SelfPlay) -> Search:
        return Search(replace(player.net, scout=self.scout.averaged()), self.rules)

    def _play(
        self, player: SelfPlay, labeller: Search, rng: np.random.Generator
    ) -> list[tuple[Turns, Examples]]:
        count = _TD_GAMES_A_TASK if self._by_td else _RIVAL_GAMES_A_TASK
        games = [player.game(rng) for _ in range(count)]
        if self._by_td:
            reach = float(np.interp(self._td_share_done, (0, 1), self.settings.td_reach))
            return [(game, td_examples(game, player.points, reach)) for game in games]
        return [(game, rival_examples(game, labeller, self.settings, rng)) for game in games]

    def _remember(self, fresh: Examples) -> None:
        self.replay.add(fresh)
        reuse = self.settings.td_reuse if self._by_td else self.settings.reuse
        # While the window is nearly empty, full reuse would learn its few games by heart.
        filled = min(len(self.replay) / (10 * self._batch * reuse), 1)
        self.progress.owed_steps += len(fresh.boards) * reuse * filled / self._batch

    def _learn(self, games: list[Turns], rng: np.random.Generator) -> None:
        settings, points = self.settings, outcome_points(self.rules)
        decay = float(np.interp(self.share_done, (settings.steady_share, 1), (1, 0.01)))
        window = int(np.interp(self.share_done, (0, 1), settings.window))
        while self.progress.owed_steps >= 1:
            self.progress.owed_steps -= 1
            batch = self.replay.sample(self._batch, window, rng)
            slopes = net_gradients(self.learner.net, batch, points, settings)
            self.learner.step(slopes, settings.rate * decay, settings.weight_decay)
        for first in range(0, min(len(games), _TASKS * _RIVAL_GAMES_A_TASK), settings.scout_batch):
            turns = Turns.join(games[first : first + settings.scout_batch])
            slopes = scout_gradients(self.scout.net, turns, points)
            self.scout.step(slopes, settings.scout_rate, settings.weight_decay)
