"""Times the grid of scores against one verdict, and sets our cube figures against gnubg's."""

import argparse
import re
import subprocess
import time
from collections.abc import Iterator
from itertools import chain

import numpy as np
from figures import mean, print_heading, print_row
from judged import DATA, read_cubes

from triktrak import Cube, Engine, Match
from triktrak.analysis.cube_figures import dead_take_point, gammon_values
from triktrak.analysis.judge import advise
from triktrak.analysis.score_grid import at_score, judge_cells, score_rows
from triktrak.arena.gnubg import find_gnubg
from triktrak.engine.levels import USUAL_PLIES
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

LENGTH = 7
SCORES = [(mine, theirs) for mine in range(LENGTH - 1) for theirs in range(LENGTH - 1)]


def time_grids(count: int) -> None:
    """Print CPU times on one thread. Neither the verdict nor the grid finds the other's cache."""
    engine, other, times, wrong = Engine(threads=1), Engine(threads=1), [], []
    for case in read_cubes(DATA / "cube.tsv")[: count + 1]:
        situation = Situation(case.position, None, Stakes(Cube(), Match(LENGTH)))
        cells = [at_score(situation, None), *chain(*score_rows(situation, LENGTH))]
        marks = [time.process_time()]
        advise(other, situation, USUAL_PLIES, None)
        marks.append(time.process_time())
        full = judge_cells(engine, cells)
        marks.append(time.process_time())
        pruned = [other.choose_cube(c.position, "champion", 0, **c.stakes.keywords) for c in cells]
        times.append(1000 * np.diff([*marks, time.process_time()]))
        wrong += [a.action != b.action for a, b in zip(full, pruned, strict=True) if a]
    verdict, grid, quick = np.transpose(times[1:])  # the first position warms the engines up
    print_heading(["Search", "CPU ms", "In verdicts", "Cells with another action than a hint's"])
    print_row("One verdict, with its explanation", mean(verdict), 1, "")
    print_row(
        "The grid", mean(grid), f"{grid.sum() / verdict.sum():.0f}", "none: it is that search"
    )
    differ = f"{sum(wrong)} of {len(wrong):,}"
    print_row("A pruned grid", mean(quick), f"{quick.sum() / verdict.sum():.0f}", differ)


def gnubg_figures(scores: list[tuple[int, int]]) -> Iterator[tuple[float, float, float]]:
    """Yield the first player's gammon and backgammon values, and the other's dead take point."""
    lines = ["set player 0 human", f"new match {LENGTH}"]
    for mine, theirs in scores:
        lines += [f"set score {mine} {theirs}", "show gammonvalues", "show marketwindow 0 0 0 0"]
    typed = "\n".join(lines) + "\n"
    out = subprocess.check_output([find_gnubg(), "-t", "-q"], input=typed, text=True)
    values = re.findall(r"(?m)^gnubg +([\d.]+) +([\d.]+)", out)
    windows = re.findall(r"Player gnubg market window:\s+((?:Dead cube.*\n)+)", out)
    for (gammon, backgammon), window in zip(values, windows, strict=True):
        cash_point = float(re.findall(r"([\d.]+)%", window)[-1])
        yield float(gammon), float(backgammon), 1 - cash_point / 100


def differences(engine: Engine, scores: list[tuple[int, int]]) -> np.ndarray:
    """Return our three figures less gnubg's, at each score."""
    stakes = [Stakes(Cube(), Match(LENGTH, score)) for score in scores]
    ours = [
        (*gammon_values(engine, BACKGAMMON, s).values(), dead_take_point(engine, BACKGAMMON, s))
        for s in stakes
    ]
    return np.subtract(ours, [*gnubg_figures(scores)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, metavar="N")
    time_grids(parser.parse_args().positions)
    print_heading(["Difference from gnubg", "Mean size", "Largest"])
    names = "Gammon value", "Backgammon value", "Take point, dead cube"
    for name, sizes in zip(names, np.abs(differences(Engine(), SCORES)).T, strict=True):
        print_row(name, f"{sizes.mean():.3f}", f"{sizes.max():.3f}")


if __name__ == "__main__":
    main()
