"""A duel's running totals, in constant memory."""

import math
from dataclasses import dataclass

import numpy as np

from ..engine.kernels.layout import Floats


@dataclass
class DuelTally:
    """The first player's results. A mirrored pair is one sample; an odd last game is another."""

    games: int = 0
    wins: int = 0
    points: int = 0
    _samples: int = 0
    _sum: float = 0.0
    _sum_of_squares: float = 0.0
    _last_alone: float = 0.0

    def add(self, points: Floats, luck: Floats) -> None:
        """Count games that come in pairs. Only the duel's last call may bring an odd number."""
        earned = points.astype(np.float64) - luck
        sums = np.add.reduceat(earned, np.arange(0, len(earned), 2))
        self.games += len(points)
        self.wins += int(np.count_nonzero(points > 0))
        self.points += int(points.sum())
        self._samples += len(sums)
        self._sum += float(sums.sum())
        self._sum_of_squares += float(np.square(sums).sum())
        self._last_alone = float(sums[-1]) if len(points) % 2 else 0.0

    @property
    def ppg(self) -> float:
        """Points per game, less luck."""
        return self._sum / self.games

    @property
    def stderr(self) -> float | None:
        """The standard error of `ppg`; None until there are two samples."""
        if self._samples < 2:
            return None
        # The sum of (sample - its games * ppg)², multiplied out.
        cross = 2 * self._sum - self._last_alone
        sizes = 2 * self.games - self.games % 2
        scatter = self._sum_of_squares - 2 * self.ppg * cross + self.ppg**2 * sizes
        return math.sqrt(max(scatter, 0) * self._samples / (self._samples - 1)) / self.games
