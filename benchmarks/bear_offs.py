"""Measures the time and the error of the solver of short bear-offs, and of a 2-ply search.

The errors are measured against the same solver when it tries every legal play. `make soak` checks
that solver against a second one, which shares no code with it.
"""

import argparse
import random
import time
from collections import Counter

import numpy as np
from figures import mean, print_heading, print_row

from triktrak import Cube, Match, Position
from triktrak.engine.bearoff import solver
from triktrak.engine.bearoff.sides import EVERY_PLAY
from triktrak.engine.bearoff.solution import Game, Solution
from triktrak.engine.boards import to_array
from triktrak.engine.kernels.layout import OUTCOMES, Bytes, Floats
from triktrak.engine.loader import shipped_net
from triktrak.engine.search import Search
from triktrak.rules.internal import board_of
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

STAKES = {
    "Cubeless": Stakes(),
    "Money": Stakes(Cube()),
    "5-away 7-away": Stakes(Cube(), Match(7, (2, 0))),
}


def close_race(rng: random.Random, top: int) -> Bytes:
    """Return a short bear-off with 8 to 10 checkers a side and pip counts within 6."""
    while True:
        sides = (Counter(rng.choices(range(1, top + 1), k=rng.randint(8, 10))) for _ in range(2))
        start = Position.from_points(*sides)
        boards = to_array(board_of(start))[None]
        if abs(start.pips[0] - start.pips[1]) <= 6 and solver.are_short(boards)[0]:
            return boards


def verdict(search: Search, prospects: Floats) -> np.ndarray:
    """Return the equity without a double, and the equity after a take."""
    payoffs = search.payoffs
    taken = payoffs.taken(prospects) if payoffs.stakes.may_double else []
    return np.append(payoffs.undoubled(prospects), taken)


def with_every_play(search: Search, boards: Bytes) -> np.ndarray:
    payoffs, pairs = search.payoffs, solver.pairs_of(boards)
    game = Game(BACKGAMMON, payoffs.stakes, 0, EVERY_PLAY)
    solution = Solution(game, payoffs, *map(game.sides.reach, pairs.T))
    solution.solve()
    found, prospects = solution.read(game, pairs), search.empty_prospects(1)
    prospects[:, OUTCOMES + found.states] = found.cubeful
    return verdict(search, prospects) if payoffs.cube_columns else found.cubeless


def measure(search: Search, boards: Bytes) -> list[float]:
    """Return the milliseconds and the error of the search, and then those of the solver."""
    exact, figures = with_every_play(search, boards), []
    solver.forget()
    for judge in (
        lambda: search.deepen(boards, search.prospects(boards, 0), 2),
        lambda: search.prospects(boards, 2),
    ):
        began = time.process_time()
        prospects = judge()
        figures.append(1000 * (time.process_time() - began))
        figures.append(float(np.abs(verdict(search, prospects) - exact).max()))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=40, metavar="N", help="in each row")
    count = parser.parse_args().positions
    plain = Search(shipped_net(BACKGAMMON), BACKGAMMON)
    plain.warm_up(to_array(board_of(Position.start())))
    print_heading(
        ["Points", "Stakes", "Search, ms", "Its worst error", "Solver, ms", "Its worst error"]
    )
    for top in (3, 4, 6):
        for name, stakes in STAKES.items():
            rng, search = random.Random(top), plain.under(stakes)
            measure(search, close_race(rng, top))  # the first call loads what it needs
            rows = [measure(search, close_race(rng, top)) for _ in range(count)]
            times, errors = np.transpose(rows)[::2], np.max(rows, axis=0)[1::2]
            cells = (cell for at in (0, 1) for cell in (mean(times[at], 1), f"{errors[at]:.5f}"))
            print_row(f"1 to {top}", name, *cells)


if __name__ == "__main__":
    main()
