"""Measures the deep level's error on close decisions, beside that of 2 plies, and its time.

The decisions come from our own cubeless games. The judge is a long rollout of each play that either
level puts near its best, on other dice than the deep level's. If there is only one such play, both
levels chose it, and no rollout is needed.

The judge's noise makes its best play seem better than it is, so there are three measures:

- The *plain* error takes the judge at its word. It is too high for both levels, by the same amount.
- For the *crossed* error, half of the games pick the best play and the other half measure it. It is
  too low for both levels, by the same amount. The difference between the levels has neither bias.
- The *squared* miss is about a level's gap between two plays. It is the product of the amounts by
  which that gap misses each half's gap, so it has no bias. The error grows in step with it, and it
  needs far fewer games to measure.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import islice

import numpy as np
from figures import ERROR_SCALE, mean, print_heading, print_row, stderr
from judged import PlayCase
from own_errors import own_decisions
from peers import installed_peers

from triktrak import Engine, Play, RankedPlay, Trials

CLOSE = 0.0005, 0.02  # the lead of the best play at 2 plies; below the first, the plays are alike
RIVALS, REACH = 3, 0.008  # of each level: so many plays, within so much of its best
MEASURES = {
    "Plain error": ERROR_SCALE,
    "Crossed error": ERROR_SCALE,
    "Squared miss, millionths": 1e6,
}


def close_decisions(engine: Engine, rules: str) -> Iterator[PlayCase]:
    for position, roll in own_decisions(engine, rules, []):
        best, second, *_ = engine.rank(position, roll)
        if CLOSE[0] < best.equity - second.equity < CLOSE[1]:
            yield PlayCase(position, roll, {})


def errors(
    engine: Engine, case: PlayCase, rankings: list[list[RankedPlay]], halves: list[Trials]
) -> np.ndarray:
    """Return a row for each of MEASURES, with a column for each ranking."""
    rivals: list[Play] = []
    for ranked in rankings:
        near = (each.play for each in ranked[:RIVALS] if ranked[0].equity - each.equity < REACH)
        rivals += [play for play in near if play not in rivals]
    if len(rivals) == 1:
        return np.zeros((len(MEASURES), len(rankings)))
    equities = np.empty((2, len(rivals)))
    for half, trials in zip(equities, halves, strict=True):
        for found in engine.rollout_plays(case.position, rivals, trials):
            half[rivals.index(found.play)] = found.equity
    pooled, chosen = equities.mean(axis=0), [rivals.index(ranked[0].play) for ranked in rankings]
    crossed = equities[[1, 0], equities.argmax(axis=1)].mean()
    seen = [{each.play: each.equity for each in ranked} for ranked in rankings]
    gaps = np.array([[each[rivals[0]] - each[rivals[1]]] for each in seen])
    squared = (gaps - (equities[:, 0] - equities[:, 1])).prod(axis=1)
    return np.array([pooled.max() - pooled[chosen], crossed - pooled[chosen], squared])


def ratio(above: np.ndarray, below: np.ndarray) -> str:
    """Return the ratio of the means of paired samples, with its standard error."""
    if not below.mean():
        return "-"
    centre = above.mean() / below.mean()
    return f"{centre:.2f} ± {stderr(above - centre * below) / abs(below.mean()):.2f}"


def report_errors(found: np.ndarray) -> None:
    print_heading(["Measure", "2 plies", "Deep", "Difference", "Deep over 2 plies"])
    for (name, scale), (usual, deep) in zip(
        MEASURES.items(), found.transpose(1, 2, 0), strict=True
    ):
        means = (mean(scale * each, 3) for each in (usual, deep, usual - deep))
        print_row(name, *means, ratio(deep, usual))


def report_times(cases: list[PlayCase], seconds: np.ndarray, plies: int) -> None:
    """Time both programs. Each of gnubg's decisions gets a process, which times only that."""
    gnubg = installed_peers(None)["gnubg"]
    theirs = np.array([gnubg.ask([case], plies, False, []).cpu for case in cases])
    print_heading(["Decisions", "Deep, CPU seconds", f"gnubg at {plies} plies", "Deep over gnubg"])
    print_row(len(cases), mean(seconds), mean(theirs), ratio(seconds, theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="backgammon")
    parser.add_argument("--decisions", type=int, default=500, metavar="N")
    parser.add_argument("--games", type=int, default=5184, metavar="N", help="the judge's, a play")
    parser.add_argument("--turns", type=int, metavar="N", help="cut the judge's games so short")
    parser.add_argument("--minutes", type=float, default=np.inf, help="of CPU, for the judging")
    parser.add_argument("--timed", type=int, default=30, metavar="N", help="decisions, for gnubg")
    parser.add_argument("--gnubg-plies", type=int, default=4, metavar="N")
    options = parser.parse_args()
    is_timed = options.timed > 1 and options.rules == "backgammon"
    if is_timed and "gnubg" not in installed_peers(None):
        parser.error("gnubg was not found; --timed 0 does without it")
    engine = Engine(threads=1, cache_mb=0)
    cases, found, seconds, changed = [], [], [], 0
    for number, case in enumerate(
        islice(close_decisions(engine, options.rules), options.decisions)
    ):
        usual, start = engine.rank(case.position, case.roll), time.process_time()
        deep = engine.rank(case.position, case.roll, deep=True)
        seconds.append(time.process_time() - start)
        halves = [Trials(options.games // 2, 0, options.turns, seed=2 * number + n) for n in (0, 1)]
        found.append(errors(engine, case, [usual, deep], halves))
        cases.append(case)
        changed += usual[0].play != deep[0].play
        if time.process_time() > 60 * options.minutes:
            break
    print(f"{len(cases)} close decisions. The deep level chose another play in {changed}.")
    print(f"It took {mean(seconds)} CPU seconds a decision.")
    report_errors(np.array(found))
    if is_timed:
        report_times(
            cases[: options.timed], np.array(seconds[: options.timed]), options.gnubg_plies
        )


if __name__ == "__main__":
    main()
