"""Games of a net against itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.boards import outcome_points, to_array
from ..engine.kernels.layout import BOARD, OUTCOMES, Bytes, Floats, Integers, workspace
from ..engine.kernels.selfplay import play_game
from ..engine.net import Net
from ..rules.position import Position
from ..rules.ruleset import Ruleset

_MAX_TURNS = 400  # only a net that knows nothing plays longer
_SCRAMBLED_SHARE, _MAX_RANDOM_TURNS = 0.25, 10
_RESULTS_KEPT = 16


class Turns(NamedTuple):
    """For each turn, its best results in order. The first was played; past `counts` are zeros."""

    results: Bytes  # turn, place, byte
    chances: Floats  # turn, place, outcome; for the next player
    counts: Integers

    @classmethod
    def join(cls, games: Sequence["Turns"]) -> "Turns":
        return cls._make(np.concatenate(column) for column in zip(*games, strict=True))


class SelfPlay:
    def __init__(self, net: Net, rules: Ruleset) -> None:
        self.net, self.points = net, outcome_points(rules)
        self._start = to_array(Position.start(rules)._board)

    def game(self, rng: np.random.Generator) -> Turns:
        dice = rng.integers(1, 7, (_MAX_TURNS, 2))
        draws = rng.integers(2**62, size=_MAX_RANDOM_TURNS)
        # People reach positions that good play does not, so some games open at random.
        scrambled = rng.random() < _SCRAMBLED_SHARE
        random_turns = int(rng.integers(1, _MAX_RANDOM_TURNS + 1)) if scrambled else 0
        results = np.zeros((_MAX_TURNS, _RESULTS_KEPT, BOARD), np.uint8)
        chances = np.zeros((_MAX_TURNS, _RESULTS_KEPT, OUTCOMES), np.float32)
        counts = np.zeros(_MAX_TURNS, np.int64)
        start, (weights, widths) = self._start.copy(), self.net.packed
        turns = play_game(
            workspace(),
            weights,
            widths,
            self.points,
            start,
            dice,
            draws,
            random_turns,
            results,
            chances,
            counts,
        )
        return Turns(results[:turns].copy(), chances[:turns].copy(), counts[:turns])
