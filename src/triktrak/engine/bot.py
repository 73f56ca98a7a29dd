"""A search that plays at a level."""

from dataclasses import dataclass

import numpy as np

from .boards import to_board
from .conversions import cube_decision_of
from .evaluation import CubeDecision
from .kernels.layout import Bytes, Integers
from .levels import Level
from .search import Search


@dataclass(frozen=True)
class Bot:
    """A search that plays at a level. It takes many boards at a time, as duels need."""

    search: Search
    level: Level

    def play(self, boards: Bytes, rolls: Integers, rng: np.random.Generator) -> None:
        """Replace each board by the result that this bot picks for its roll."""
        if self.level == Level():
            self.search.play_best(boards, rolls)
            return
        for board, roll in zip(boards, rolls, strict=True):
            # Even beginners race and bear off sensibly, so mistakes there would look random.
            if self.level.carelessness and self.search.rules.in_contact(to_board(board)):
                board[:] = self._choose_carelessly(board, roll, rng)
            else:
                board[:] = self.search.best(board, roll, self.level.plies)

    def decide_cube(self, board: Bytes, rng: np.random.Generator) -> CubeDecision:
        prospects = self.search.prospects_to_decide(board, self.level.plies)
        return cube_decision_of(self.search, prospects, rng.normal(0, self.level.cube_spread))

    def _choose_carelessly(self, board: Bytes, roll: Integers, rng: np.random.Generator) -> Bytes:
        found = self.search.rank(board, roll, self.level.plies)
        equities = found.equities[: min(self.level.shortlist, (len(found.results) + 1) // 2)]
        spread = self.level.carelessness * self.search.stake(found.chances[0])
        result: Bytes = found.results[np.argmax(equities + rng.gumbel(0, spread, len(equities)))]
        return result
