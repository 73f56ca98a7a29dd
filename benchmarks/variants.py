"""Compares the time of a play in each game with that in backgammon, on each bot's own games.

The games take turns on slices of their decisions, on one core.
"""

import argparse
import time
from itertools import islice

import numpy as np
from figures import mean, print_heading, print_row
from own_errors import own_decisions

from triktrak import Engine
from triktrak.rules.variants import RULESETS

SLICES = 6
WARM_UP = 10  # a forced play loads none of the kernels of a search


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=600, metavar="N")
    parser.add_argument("--plies", type=int, default=2, choices=range(5))
    options = parser.parse_args()
    engine = Engine(threads=1, cache_mb=0)
    games = [name for name, rules in RULESETS.items() if not rules.rotation]
    cases = {game: [*islice(own_decisions(engine, game, []), options.decisions)] for game in games}
    times: dict[str, list[float]] = {game: [] for game in games}
    for first in range(SLICES):
        for game in games:
            for case in cases[game][first - 1 :: SLICES][:WARM_UP]:
                engine.best(*case, options.plies)
            part, began = cases[game][first::SLICES], time.process_time()
            for case in part:
                engine.best(*case, options.plies)
            times[game].append(1000 * (time.process_time() - began) / len(part))
    print_heading(["Game", "ms", "Times backgammon's"])
    for game, its in times.items():
        print_row(game, mean(its), mean(np.divide(its, times["backgammon"]), 2))


if __name__ == "__main__":
    main()
