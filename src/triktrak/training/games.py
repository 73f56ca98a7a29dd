"""Games of a net against itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.boards import are_hard, to_array
from ..engine.kernels.layout import BOARD, OUTCOMES, Bytes, Floats, Integers, workspace
from ..engine.kernels.selfplay import play_game
from ..engine.loader import build_model
from ..engine.match_table import payoffs_at
from ..engine.net import Net
from ..rules.internal import board_of
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from ..rules.stakes import PLAIN
from .settings import Settings
from .starts import Starts

MAX_TURNS = 400  # Only an untrained net plays longer games.
RESULTS_KEPT = 24


class Turns(NamedTuple):
    """For each turn of some games, its best results in order, and then some of the others.

    The first result is the one that was played. The places from `counts` on hold zeros.
    """

    results: Bytes  # turn, place, byte
    chances: Floats  # turn, place, outcome; for the next player
    counts: Integers

    @classmethod
    def join(cls, games: Sequence["Turns"]) -> "Turns":
        return cls._make(np.concatenate(column) for column in zip(*games, strict=True))

    def only(self, kept: np.ndarray) -> "Turns":
        return Turns(*(column[kept] for column in self))


def are_learned(net: Net, settings: Settings, boards: Bytes) -> np.ndarray:
    """Return which boards are judged by the part of a net that is in training."""
    if not net.specialist:
        return np.ones(len(boards), bool)
    return np.asarray(are_hard(boards) == settings.specialist)


class SelfPlay:
    def __init__(self, net: Net, rules: Ruleset) -> None:
        payoffs = payoffs_at(rules, PLAIN)[1]
        self.net, self.points, self._states = net, payoffs.points.copy(), payoffs.states
        self._rules, self._model = rules, build_model(net, rules)
        self._start = to_array(board_of(Position.start(rules)))

    def __reduce__(self) -> tuple[type["SelfPlay"], tuple[Net, Ruleset]]:
        return SelfPlay, (self.net, self._rules)  # The large tables are loaded again on arrival.

    def game(self, rng: np.random.Generator, starts: Starts | None = None) -> Turns:
        start, random_turns = starts.draw(rng) if starts else (self._start.copy(), 0)
        dice = rng.integers(1, 7, (MAX_TURNS, 2))
        draws = rng.integers(2**62, size=MAX_TURNS)
        results = np.zeros((MAX_TURNS, RESULTS_KEPT, BOARD), np.uint8)
        chances = np.zeros((MAX_TURNS, RESULTS_KEPT, OUTCOMES), np.float32)
        counts = np.zeros(MAX_TURNS, np.int64)
        turns = play_game(
            workspace(),
            self._model,
            self._states,
            start,
            dice,
            draws,
            random_turns,
            results,
            chances,
            counts,
        )
        return Turns(results[:turns].copy(), chances[:turns].copy(), counts[:turns])
