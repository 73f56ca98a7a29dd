"""Compares error, time and memory at each depth with GNU Backgammon and Open Sage, in one run.

The engines take turns on slices of the decisions, and each times itself in CPU seconds. They get
one thread each, but Open Sage searches on no fewer than two. The standard errors of times and
ratios are taken over the slices.
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from disagreements import report_disagreements
from figures import ERROR_SCALE, mean, print_heading, print_row
from judged import DATA, Case, read_cubes, read_plays
from peers import Peer, installed_peers

from triktrak import Engine, TriktrakError

SLICES, WARM_UP = 6, 10
PEERS = ("triktrak", "gnubg", "bgsage")
# For each task and depth, how many decisions the engines are asked.
COUNTS = {
    "cubeless": {0: 6000, 1: 6000, 2: 6000, 3: 60, 4: 12},
    "cubeful": {2: 600},
    "cube": {0: 500, 1: 500, 2: 500},  # with its equities
    "cube-action": {2: 500},
}
# Errors are given only where the judge was asked the same question, and looked as deep.
JUDGED_PLIES = {"cubeless": 2, "cubeful": -1, "cube": 3, "cube-action": 3}
CUBE_TASKS = ("cube", "cube-action")


@dataclass
class Marks:
    answers: dict[int, Any] = field(default_factory=dict)  # by the case's place
    milliseconds: list[float] = field(default_factory=list)  # for a decision, in each slice
    megabytes: float = 0

    def errors(self, cases: Sequence[Case]) -> np.ndarray:
        costs = [case.cost(self.answers[at]) for at, case in enumerate(cases)]
        return ERROR_SCALE * np.array(costs)


def measure(peers: list[Peer], cases: Sequence[Case], plies: int, task: str) -> list[Marks]:
    marks = [Marks() for _ in peers]
    for first in range(min(SLICES, len(cases))):
        part = cases[first::SLICES]
        # An engine may load its nets and tables only when it first meets their kind of position.
        warm_up = cases[(first + 1) % SLICES :: SLICES][: WARM_UP if plies <= 2 else 0]
        for peer, its in zip(peers, marks, strict=True):
            report = peer.ask(part, plies, task != "cubeless", warm_up)
            its.answers |= zip(range(first, len(cases), SLICES), report.answers, strict=True)
            its.milliseconds.append(1000 * report.cpu / len(part))
            its.megabytes = max(its.megabytes, report.megabytes)
    return marks


def report_depth(task: str, plies: int, cases: Sequence[Case], marks: dict[str, Marks]) -> None:
    ours, is_judged = marks["triktrak"], plies <= JUDGED_PLIES[task]
    for name, its in marks.items():
        error = gap = ratio = ""
        if is_judged:
            error = mean(its.errors(cases), 2)
        if its is not ours:
            gap = mean(its.errors(cases) - ours.errors(cases), 2) if is_judged else ""
            ratio = mean(np.divide(its.milliseconds, ours.milliseconds))
        cost, memory = mean(its.milliseconds), f"{its.megabytes:.0f}"
        print_row(plies, f"{len(cases):,}", name, error, gap, cost, ratio, memory)


def report_cores(ours: Peer, cases: Sequence[Case]) -> None:
    """Set two threads against two processes, which show the most that a second core can give."""
    print_heading(["Plies", "Decisions", "Two threads, times as fast as one", "Two processes"])
    for plies, count in ((2, 6000), (3, 480), (4, 48)):
        part, ratios = cases[:count], []
        for first in range(min(2 * SLICES, len(part))):
            question = part[first :: 2 * SLICES], plies, False, cases[: WARM_UP * (plies == 2)]
            one, two = (replace(ours, threads=n).ask(*question).clock for n in (1, 2))
            with ThreadPoolExecutor(2) as pool:
                both = [pool.submit(ours.ask, *question) for _ in range(2)]
            ratios.append((one / two, sum(one / each.result().clock for each in both)))
        print_row(plies, f"{len(part):,}", *(mean(each, 2) for each in np.transpose(ratios)))


def read_options() -> tuple[argparse.Namespace, dict[str, Sequence[Case]]]:
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = [*COUNTS, "cores"]
    parser.add_argument("--plays", type=Path, default=DATA / "decisions.tsv", metavar="FILE")
    parser.add_argument("--cubes", type=Path, default=DATA / "cube.tsv", metavar="FILE")
    parser.add_argument("--tasks", nargs="+", default=tasks, choices=tasks)
    parser.add_argument("--plies", type=int, nargs="+", default=range(5), choices=range(5))
    parser.add_argument("--peers", nargs="*", default=PEERS[1:], choices=PEERS[1:])
    parser.add_argument("--first", type=int, metavar="N", help="put at most so many decisions")
    parser.add_argument("--net", help="a net file, in place of the shipped one")
    parser.add_argument(
        "--baseline", type=Path, metavar="SRC", help="the src folder of another commit, as a peer"
    )
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw error against time")
    parser.add_argument(
        "--roll-out", type=int, metavar="N", help="so many disagreements with gnubg at 2 plies"
    )
    options = parser.parse_args()
    if options.baseline and not (options.baseline / "triktrak").is_dir():
        parser.exit(2, f"{options.baseline} holds no triktrak package\n")
    try:
        Engine(options.net)
        cases = {
            task: read_cubes(options.cubes) if task in CUBE_TASKS else read_plays(options.plays)
            for task in options.tasks
        }
    except (OSError, TriktrakError) as error:
        parser.exit(2, f"{error}\n")
    except (KeyError, ValueError, AttributeError, TypeError):
        parser.exit(2, "a file lacks the columns that docs/benchmarks.md describes\n")
    cases = {task: found[: options.first] for task, found in cases.items()}
    if min(map(len, cases.values())) < 2:
        parser.exit(2, "at least two decisions are needed\n")
    return options, cases


def main() -> None:
    options, cases = read_options()
    installed = installed_peers(options.net)
    for name in set(options.peers) - set(installed):
        print(f"{name} is not installed, and is left out.")
    peers = [installed[name] for name in ("triktrak", *options.peers) if name in installed]
    if options.baseline:
        peers.append(replace(peers[0], name="baseline", source=options.baseline.resolve()))
    plays = {}
    for task in [task for task in COUNTS if task in cases]:
        print(f"\n{task}")
        names = ["Plies", "Decisions", "Engine", "Error", "Above ours", "ms", "Times ours", "MB"]
        print_heading(names)
        for plies in sorted(set(COUNTS[task]) & set(options.plies)):
            part = cases[task][: COUNTS[task][plies]]
            able = [
                replace(peer, champion=task == "cube-action")
                for peer in peers
                if plies <= peer.most_plies and (peer.is_timed_with_cube or task == "cubeless")
            ]
            found = measure(able, part, plies, task)
            marks = {peer.name: its for peer, its in zip(able, found, strict=True)}
            report_depth(task, plies, part, marks)
            if task == "cubeless" and plies <= JUDGED_PLIES[task]:
                plays[plies] = part, marks
    if "cores" in cases:
        report_cores(peers[0], cases["cores"])
    if options.chart and plays:
        from chart import draw_chart

        points = {peer.name: {} for peer in peers}
        for plies, (part, marks) in plays.items():
            for name, its in marks.items():
                points[name][plies] = np.mean(its.milliseconds), its.errors(part)
        draw_chart(points, options.chart)
    if options.roll_out and 2 in plays and "gnubg" in plays[2][1]:
        part, marks = plays[2]
        ours, theirs = (marks[name].answers for name in ("triktrak", "gnubg"))
        pairs = [(case.position, ours[at], theirs[at]) for at, case in enumerate(part)]
        report_disagreements(Engine(options.net), pairs, options.roll_out)


if __name__ == "__main__":
    main()
