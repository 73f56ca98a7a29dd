"""Rolling several lines out side by side, with the same dice, until the results are precise."""

import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from threading import Event

import numpy as np

from ..parallel.workers import Stop, Workers
from .kernels.layout import OUTCOMES
from .levels import checked_seed
from .parts import BLOCK
from .playout import WORTH, Line, Playout
from .search import Search
from .trials import Trials

# The standard errors are checked late and seldom, because frequent checks would bias them.
_FIRST_CHECK, _CHECK_GROWTH = 8 * BLOCK, 1.2
_REPORT_GROWTH = 1.005  # Reports grow sparser, because each one reads all the games so far.
_BEATEN_BY = 4  # standard errors


@dataclass
class Tally:
    """The games of one line. Worths and chances are for the player on roll in that line."""

    chance_sums: np.ndarray = field(default_factory=lambda: np.zeros(OUTCOMES))
    worths: list[float] = field(default_factory=list)

    def add(self, results: np.ndarray) -> None:
        self.chance_sums += results[:, :OUTCOMES].sum(axis=0)
        self.worths += results[:, WORTH].tolist()

    @property
    def chances(self) -> np.ndarray:
        # With its luck subtracted, a rare outcome's chance can be below 0.
        chances = np.maximum(self.chance_sums, 0)
        return np.asarray(chances / chances.sum())


def standard_error(values: Sequence[float] | np.ndarray) -> float | None:
    return float(np.std(values, ddof=1) / len(values) ** 0.5) if len(values) > 1 else None


@dataclass(frozen=True)
class RolloutRunner:
    """Runs a rollout. `judge` measures the luck, and also plays unless there is a `player`."""

    judge: Search
    trials: Trials
    workers: Workers
    cancel: Event | None = None
    player: Search | None = None

    def run(self, lines: Sequence[Line], unit: float, rivals: bool) -> Iterator[list[Tally]]:
        """Yield the tallies as they grow. `unit` is the worth of an equity of 1.

        If the lines are `rivals`, the results of one roll, those that are clearly beaten may stop
        early.
        """
        trials, seed = self.trials, checked_seed(self.trials.seed)
        seed = secrets.randbits(64) if seed is None else seed
        player = self.player or self.judge
        stop = Stop(self.cancel)
        playout = Playout(self.judge, player, trials.plies, trials.turns, seed, stop)
        work = partial(_play_block, playout, lines, trials.games)
        tallies, going = [Tally() for _ in lines], list(range(len(lines)))
        done, reported, next_check = 0, 0, _FIRST_CHECK if trials.stderr else trials.games
        while going and done < trials.games:
            firsts = range(done, done := min(next_check, trials.games), BLOCK)
            with closing(self.workers.map(work, product(firsts, going), stop)) as blocks:
                for (first, at), results in zip(product(firsts, going), blocks, strict=True):
                    if stop.is_set():
                        raise CancelledError
                    tallies[at].add(results)
                    end = first + len(results)
                    if at == going[-1] and (end == done or end >= reported * _REPORT_GROWTH):
                        reported = end
                        yield tallies
            next_check = BLOCK * round(next_check * _CHECK_GROWTH / BLOCK)
            going = [at for at in going if not self._is_known(at, tallies, unit, rivals)]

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


def _play_block(
    playout: Playout, lines: Sequence[Line], games: int, job: tuple[int, int]
) -> np.ndarray:
    first, at = job
    return playout.play(lines[at], first // BLOCK, min(BLOCK, games - first))
