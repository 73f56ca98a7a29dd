"""Times the engine under Pyodide beside the native engine and GNU Backgammon, all at 2 plies.

Each has one core and is timed in CPU seconds. They take turns on slices of the decisions, and on
each 7-point match. Pyodide runs under Node, which has Chromium's compiler of WebAssembly.
"""

import argparse
import tempfile
import time
from functools import partial
from operator import methodcaller
from pathlib import Path

import numpy as np
from analysis import COMMANDS, in_gnubg
from figures import mean, print_heading, print_row
from harness.pyodide import Pyodide, build_engine
from judged import DATA, read_plays
from peers import installed_peers
from workers.in_both_hosts import ask_prepared, prepare, review

from triktrak.formats.match_files import read_records
from triktrak.rules.internal import ruleset_of

SLICES = 6


def seconds_in_both(pyodide: Pyodide, rules, questions) -> tuple[float, float]:
    """Return how long some questions take under Pyodide, and natively."""
    pyodide.call(prepare, rules, questions)
    pyodide.call(ask_prepared)
    prepare(rules, questions)
    began = time.process_time()
    ask_prepared()
    return pyodide.seconds, time.process_time() - began


def time_plays(pyodide: Pyodide, gnubg, cases, cube: bool):
    """Yield the three times of a play, for each slice. One more slice comes first, to warm up."""
    for at in range(-1, SLICES):
        part = cases[at + 1 :: SLICES + 1]
        questions = [methodcaller("best", c.position, c.roll, 2, cube=cube or None) for c in part]
        ours = seconds_in_both(pyodide, ruleset_of(part[0].position), questions)
        if at >= 0:
            yield np.array([*ours, gnubg.ask(part, 2, cube, []).cpu]) / len(part)


def time_matches(pyodide: Pyodide, most: int):
    """Yield the three times of the analysis of each 7-point match."""
    for path in sorted((DATA.parent / "matches").glob("*")):
        if not most or path.suffix not in COMMANDS:
            continue
        record = read_records(path.read_bytes())[0]
        if record.length == 7 and (theirs := in_gnubg(path, record, 2)):
            ours = seconds_in_both(pyodide, record.games[0].rules, [partial(review, record)])
            most -= 1
            yield *ours, theirs["seconds"]


def print_times(task: str, rounds, pyodide: Pyodide) -> None:
    browser, native, gnubg = np.array([*rounds]).T
    ratios = mean(browser / native, 2), mean(gnubg / browser, 1)
    print_row(task, len(browser), mean(1000 * browser), *ratios, f"{pyodide.megabytes:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=700, help="how many decisions to time")
    parser.add_argument("--matches", type=int, default=6, help="the most matches to analyse")
    options = parser.parse_args()
    if not (gnubg := installed_peers(None).get("gnubg")):
        parser.exit(2, "GNU Backgammon is not installed\n")
    cases = read_plays(DATA / "decisions.tsv")[: options.plays]
    with tempfile.TemporaryDirectory() as built, Pyodide(build_engine(Path(built))) as pyodide:
        ratios = "Times as slow as native", "Times as fast as native gnubg"
        print_heading(["Task", "Rounds", "ms", *ratios, "Memory so far, MB"])
        print_times("A play", time_plays(pyodide, gnubg, cases, False), pyodide)
        print_times("A play, with a cube", time_plays(pyodide, gnubg, cases, True), pyodide)
        if options.matches:
            print_times("A 7-point match", time_matches(pyodide, options.matches), pyodide)


if __name__ == "__main__":
    main()
