"""Generating one round's training data, on a thread or on another machine."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.search import Search
from .examples import Examples, rival_examples, td_examples
from .games import SelfPlay, Turns
from .settings import Settings
from .starts import Starts

_TD_GAMES_A_TASK = 10


class Generated(NamedTuple):
    games: list[Turns]
    examples: Examples
    cpu_seconds: float


@dataclass(frozen=True)
class DataGenerator:
    """Everything that a worker needs to play games and label them."""

    player: SelfPlay
    labeller: Search
    starts: Starts
    settings: Settings
    td_reach: float | None  # None once TD(λ) is over

    def generate(self, rng: np.random.Generator) -> Generated:
        began = time.thread_time()
        count = self.settings.games_a_task if self.td_reach is None else _TD_GAMES_A_TASK
        games = [self.player.game(rng, self.starts) for _ in range(count)]
        if self.td_reach is None:
            examples = rival_examples(Turns.join(games), self.labeller, self.settings, rng)
        else:
            examples = td_examples(Turns.join(games), self.labeller.rules, self.td_reach)
        return Generated(games, examples, time.thread_time() - began)
