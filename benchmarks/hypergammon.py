"""Measures the hypergammon bot's error against the exact table, in its own games."""

import argparse
from itertools import islice
from pathlib import Path

import numpy as np
from figures import mean, print_heading, print_row
from hypergammon_table import Solver, number_of, read_makehyper
from own_errors import own_decisions

from triktrak import Engine, Play, Position, Roll
from triktrak.rules.internal import board_after


def loss(table: np.ndarray, position: Position, roll: Roll, made: Play) -> float:
    def equity(play: Play) -> float:
        return -float(table[number_of(board_after(play).theirs), number_of(board_after(play).mine)])

    return max(map(equity, position.legal_plays(roll))) - equity(made)


def check(path: Path) -> None:
    theirs = read_makehyper(path)
    solver = Solver(checkers=int(path.read_bytes()[:40].partition(b"-H")[2][:1]))
    gaps = np.abs(solver.solve() - theirs)[1:, 1:][solver.possible[1:, 1:]]
    print(f"Over {len(gaps):,} positions the two tables differ by at most {gaps.max():.5f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, metavar="FILE", help="keep the table in a .npy file")
    parser.add_argument("--check", type=Path, metavar="FILE", help="compare with makehyper's")
    parser.add_argument("--decisions", type=int, default=5000, metavar="N")
    parser.add_argument("--net", help="a net file, in place of the shipped one")
    options = parser.parse_args()
    if options.check:
        check(options.check)
        return
    if options.table and options.table.exists():
        table = np.load(options.table)
    else:
        table = Solver(checkers=3).solve()
        if options.table:
            np.save(options.table, table)
    engine = Engine(options.net)
    cases = list(islice(own_decisions(engine, "hypergammon", []), options.decisions))
    print_heading(["Plies", "Points lost in a decision"])
    for plies in range(3):
        print_row(plies, mean([loss(table, *case, engine.best(*case, plies)) for case in cases], 5))


if __name__ == "__main__":
    main()
