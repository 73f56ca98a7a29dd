"""Rolling several lines out side by side, on the same dice, until enough is known."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from threading import Event

import numpy as np

from .cores import share
from .kernels.layout import OUTCOMES
from .levels import checked_seed
from .playout import BLOCK, WORTH, Line, Playout
from .search import Search
from .trials import Trials

_FIRST_LOOK, _LOOK_GROWTH = 8 * BLOCK, 1.2  # few looks, and late, keep the standard errors honest
_BEATEN_BY = 4  # standard errors


@dataclass
class Tally:
    """One line's games. Worths and chances are for the player on roll in it."""

    chance_sums: np.ndarray = field(default_factory=lambda: np.zeros(OUTCOMES))
    worths: list[float] = field(default_factory=list)

    def add(self, results: np.ndarray) -> None:
        self.chance_sums += results[:, :OUTCOMES].sum(axis=0)
        self.worths += results[:, WORTH].tolist()

    @property
    def chances(self) -> np.ndarray:
        chances = np.maximum(self.chance_sums, 0)  # less its luck, a rare outcome can be below 0
        return np.asarray(chances / chances.sum())


def standard_error(values: Sequence[float] | np.ndarray) -> float | None:
    return float(np.std(values, ddof=1) / len(values) ** 0.5) if len(values) > 1 else None


@dataclass(frozen=True)
class Roller:
    """`judge` takes out the luck, and plays too unless there is a `player`."""

    judge: Search
    trials: Trials
    threads: int = 1
    cancel: Event | None = None
    player: Search | None = None

    def run(self, lines: Sequence[Line], unit: float, rivals: bool) -> Iterator[list[Tally]]:
        """Yield the tallies as they grow. `unit` is the worth of an equity of 1.

        Among `rivals`, which are the results of one roll, those that are clearly beaten may stop.
        """
        trials, seed = self.trials, checked_seed(self.trials.seed)
        seed = secrets.randbits(64) if seed is None else seed
        player = self.player or self.judge
        playout = Playout(self.judge, player, trials.plies, trials.turns, seed, self.cancel)
        tallies, going = [Tally() for _ in lines], list(range(len(lines)))
        done, look = 0, _FIRST_LOOK
        while going and done < trials.games:
            end = min(done + 2 * self.threads * BLOCK, look, trials.games)
            jobs = [(at, first) for first in range(done, end, BLOCK) for at in going]
            for (at, _), results in zip(jobs, self._play(playout, lines, jobs, end), strict=True):
                tallies[at].add(results)
            if (done := end) == look:
                look = BLOCK * round(look * _LOOK_GROWTH / BLOCK)
                going = [at for at in going if not self._is_known(at, tallies, unit, rivals)]
            yield tallies

    def _play(
        self, playout: Playout, lines: Sequence[Line], jobs: list[tuple[int, int]], end: int
    ) -> list[np.ndarray]:
        found = {}

        def play(job: tuple[int, int]) -> None:
            at, first = job
            found[job] = playout.play(lines[at], first // BLOCK, min(BLOCK, end - first))

        share(play, jobs, self.threads)
        return [found[job] for job in jobs]

    def _is_known(self, at: int, tallies: list[Tally], unit: float, rivals: bool) -> bool:
        if self.trials.stderr is None:
            return False
        worths = tallies[at].worths
        if (standard_error(worths) or 0) <= self.trials.stderr * unit:
            return True
        # The best result is the one that is worth least to the player who is then on roll.
        best = min((tally.worths for tally in tallies), key=lambda each: float(np.mean(each)))
        gaps = np.subtract(worths[: len(best)], best[: len(worths)])
        return rivals and bool(gaps.mean() > _BEATEN_BY * (standard_error(gaps) or 0))
