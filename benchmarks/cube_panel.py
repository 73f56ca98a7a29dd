"""Times the grid of scores against one verdict, and sets our cube figures against gnubg's."""

import argparse
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import chain
from operator import ne
from typing import Any

import numpy as np
from figures import mean, print_heading, print_row
from judged import DATA, read_cubes

from triktrak import Cube, Engine, Match
from triktrak.analysis.cube_figures import dead_take_point, gammon_values
from triktrak.analysis.judge import advise
from triktrak.analysis.score_grid import at_score, in_slices, judge_cells, score_rows
from triktrak.arena.gnubg import find_gnubg
from triktrak.engine.arguments import unfinished
from triktrak.engine.bearoff import solver
from triktrak.engine.evaluation import CubeDecision
from triktrak.engine.levels import USUAL_PLIES
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

LENGTH = 7
SCORES = [(mine, theirs) for mine in range(LENGTH - 1) for theirs in range(LENGTH - 1)]


def timed(ask: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """Return an answer and its CPU milliseconds. No earlier bear-off is remembered."""
    solver.forget()
    start = time.process_time()
    return ask(*arguments), 1000 * (time.process_time() - start)


def grid(engine: Engine, cells: list[Situation]) -> list[CubeDecision | None]:
    return [found for part in in_slices(cells) for found in judge_cells(engine, part)]


def hints(engine: Engine, cells: list[Situation]) -> list[CubeDecision]:
    return [engine.cube_decision(cell.position, **cell.stakes.keywords) for cell in cells]


def time_grids(count: int) -> None:
    """Print CPU times on one thread. Each way has an engine, and so a cache, of its own."""
    first, second, third = (Engine(threads=1) for _ in range(3))
    first.warm_up(BACKGAMMON)
    times, are_solved, unequal = [], [], []
    for case in read_cubes(DATA / "cube.tsv")[: count + 1]:
        situation = Situation(case.position, None, Stakes(Cube(), Match(LENGTH)))
        cells = [at_score(situation, None), *chain(*score_rows(situation, LENGTH))]
        _, verdict = timed(advise, first, situation, USUAL_PLIES, None)
        shared, together = timed(grid, second, cells)
        alone, apart = timed(hints, third, cells)
        if unequal:  # the first position warms the engines up
            times.append((verdict, together, apart))
            are_solved.append(solver.are_short(unfinished(case.position))[0])
        unequal += map(ne, shared, alone)
    table, solved = np.array(times), np.array(are_solved)
    print_heading(["Positions", "One verdict", "The grid", "In verdicts", "A hint at each score"])
    groups = {"All": table, "Searched": table[~solved], "Short bear-offs": table[solved]}
    for name, rows in groups.items():
        if len(rows) > 1:
            verdict, together, apart = rows.T
            times_over = together.sum() / verdict.sum()
            error = np.std(together - times_over * verdict, ddof=1) * len(rows) ** 0.5
            in_verdicts = f"{times_over:.1f} ± {error / verdict.sum():.1f}"
            print_row(f"{name}: {len(rows)}", *map(mean, rows.T[:2]), in_verdicts, mean(apart))
    print(f"{sum(unequal)} of {len(unequal):,} cells differ from a hint in any figure.")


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
