"""A training run, round by round."""

import time
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.boards import outcome_points, to_array
from ..engine.kernels.layout import workspace
from ..engine.net import Net
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from .examples import Examples, Replay, self_play
from .learner import Learner, gradients
from .settings import Settings

_TASKS = 16  # in a round; small ones, so that no core waits long for the last
_TD_GAMES_A_TASK, _RIVAL_GAMES_A_TASK = 10, 1
_WARM_UP_STEPS = 50
_CURVE_POINTS = 30


@dataclass
class Tally:
    """What a run has done so far."""

    rounds: int = 0
    games: int = 0
    td_games: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    owed_steps: float = 0.0
    curve: list[tuple[float, float]] = field(default_factory=list)  # CPU minutes, error
    recent_errors: list[float] = field(default_factory=list)

    def note_error(self, error: float, share_done: float) -> None:
        """Average the rounds' errors into evenly spaced points of the learning curve."""
        self.recent_errors.append(error)
        if share_done * _CURVE_POINTS >= len(self.curve) + 1:
            mean = float(np.mean(self.recent_errors))
            self.curve.append((round(self.cpu_seconds / 60, 2), round(mean, 3)))
            self.recent_errors.clear()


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
    replay: Replay
    tally: Tally = field(default_factory=Tally)

    @classmethod
    def begin(
        cls, rules: Ruleset, seconds: float, seed: int, settings: Settings, origin: Path | None
    ) -> "Run":
        """A run from a net's file, or from random weights."""
        if origin:
            net, replay = Net.load(origin), Replay(settings.window[1], settings.group)
        else:
            net = Net.random(settings.hidden, np.random.default_rng(seed))
            replay = Replay(settings.td_window, group=1)
        settings = replace(settings, hidden=net.hidden)
        name = str(origin.resolve()) if origin else None
        return cls(rules, seconds, seed, settings, name, net.recipe, Learner(net), replay)

    def net(self) -> Net:
        """The weights as they are now, with their recipe."""
        this_run = {
            "rules": self.rules.name,
            "seed": self.seed,
            "games": self.tally.games,
            "td_games": self.tally.td_games,
            "cpu_hours": round(self.tally.cpu_seconds / 3600, 5),
            "settings": asdict(self.settings),
            "curve": self.tally.curve,
        }
        return replace(self.learner.snapshot(), recipe=(*self.earlier_runs, this_run))

    @property
    def share_done(self) -> float:
        return min(self.tally.seconds / self.seconds, 1.0)

    def warm_up(self) -> None:
        """Compile the kernels, so that this is not counted as training time."""
        net = self.learner.snapshot()
        game = self._play(net, 1, 1, 0.0, np.random.default_rng(0))
        gradients(net, game, outcome_points(self.rules), self.settings)

    def advance(self, pool: Executor) -> None:
        """Do one round."""
        began, cpu_began = time.monotonic(), time.process_time()
        settings, tally = self.settings, self.tally
        td_done = max(tally.games / settings.td_games, self.share_done / settings.td_share)
        if self.replay.group == 1 and td_done >= 1:
            self.replay = Replay(settings.window[1], settings.group)
            tally.owed_steps = 0
        td = self.replay.group == 1
        if td:
            games, reach = _TD_GAMES_A_TASK, float(np.interp(td_done, (0, 1), settings.td_reach))
            window, batch, reuse = settings.td_window, settings.td_batch, settings.td_reuse
            tally.td_games += games * _TASKS
        else:
            games, reach = _RIVAL_GAMES_A_TASK, settings.reach
            window = int(np.interp(self.share_done, (0, 1), settings.window))
            batch, reuse = settings.batch, settings.reuse

        net = self.learner.snapshot()
        rng = np.random.default_rng([self.seed, tally.rounds])
        own_stream, probe_stream, *streams = rng.spawn(_TASKS + 2)
        learning = pool.submit(self._learn, batch, window, own_stream)
        playing = [pool.submit(self._play, net, games, self.replay.group, reach, stream) for stream in streams]
        probe = pool.submit(self._play, net, 1, settings.group, 0.0, probe_stream) if td else None
        fresh = Examples.join([task.result() for task in playing])
        learning.result()

        self.replay.add(fresh)
        # While the window is nearly empty, full reuse would learn its few games by heart.
        filled = min(len(self.replay) / (10 * batch * reuse), 1)
        tally.owed_steps += len(fresh.boards) * reuse * filled / batch
        tally.rounds += 1
        tally.games += games * _TASKS
        tally.seconds += time.monotonic() - began
        tally.cpu_seconds += time.process_time() - cpu_began
        tally.note_error((probe.result() if probe else fresh).error, self.share_done)

    def _play(self, net: Net, games: int, group: int, reach: float, rng: np.random.Generator) -> Examples:
        work = workspace()
        points, start = outcome_points(self.rules), to_array(Position.start(self.rules)._board)
        return Examples.join(
            [self_play(work, net, points, start, group, reach, rng) for _ in range(games)]
        )

    def _learn(self, batch: int, window: int, rng: np.random.Generator) -> None:
        settings, points = self.settings, outcome_points(self.rules)
        decay = float(np.interp(self.share_done, (settings.steady_share, 1), (1, 0.01)))
        while self.tally.owed_steps >= 1:
            self.tally.owed_steps -= 1
            rate = settings.rate * decay * min((self.learner.steps + 1) / _WARM_UP_STEPS, 1)
            self.learner.learn(self.replay.sample(batch, window, rng), points, settings, rate)
