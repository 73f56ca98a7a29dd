"""Compares the random games a second of the batched environment with OpenSpiel's backgammon.

They take turns on one core, and are timed in CPU seconds. Ours also builds every observation and
mask. OpenSpiel is driven from Python with no observations. It needs `pip install open-spiel`.
"""

import random
import time

import numpy as np
import pyspiel
from figures import mean, print_heading, print_row

from triktrak.rl import BatchEnv

SLICES, SECONDS, GAMES_AT_ONCE = 6, 1.0, 4096
STEPS_TO_SETTLE = 600  # until the games no longer end together


def ours(envs: BatchEnv) -> float:
    began, games = time.process_time(), 0
    while (seconds := time.process_time() - began) < SECONDS:
        games += np.count_nonzero(envs.step(envs.random_actions()).dones)
    return games / seconds


def open_spiel(game: "pyspiel.Game") -> float:
    began, games = time.process_time(), 0
    while (seconds := time.process_time() - began) < SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        games += 1
    return games / seconds


def main() -> None:
    envs, game = BatchEnv(GAMES_AT_ONCE), pyspiel.load_game("backgammon")
    envs.reset(1)
    for _ in range(STEPS_TO_SETTLE):
        envs.step(envs.random_actions())
    mine, theirs = np.array([(ours(envs), open_spiel(game)) for _ in range(SLICES)]).T
    print_heading(["Games a second", "OpenSpiel's", "Times as fast"])
    print_row(mean(mine), mean(theirs), mean(mine / theirs))


if __name__ == "__main__":
    main()
