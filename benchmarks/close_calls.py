"""Counts how often another program prefers our second play, by the gap between our best two."""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
from figures import mean, print_heading, print_row
from judged import DATA, read_plays

from triktrak import Engine

GAPS = (0, 0.0025, 0.005, 0.01, 0.02, 0.04)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=Path, default=DATA / "decisions.tsv", metavar="FILE")
    parser.add_argument("--first", type=int, metavar="N", help="put at most so many decisions")
    options, engine = parser.parse_args(), Engine()
    cases = read_plays(options.plays)[: options.first]
    print_heading(["Plies", *(f"{low} to {high}" for low, high in pairwise(GAPS))])
    for plies in (0, 2):
        pairs = [(case, *engine.rank(case.position, case.roll, plies)[:2]) for case in cases]
        gaps = np.array([first.equity - second.equity for _, first, second in pairs])
        overturned = np.array([case.cost(a.play) > case.cost(b.play) for case, a, b in pairs])
        bands = ((low < gaps) & (gaps <= high) for low, high in pairwise(GAPS))
        print_row(plies, *(f"{mean(100 * overturned[band], 0)}%" for band in bands))


if __name__ == "__main__":
    main()
