"""Measures each level's error on the judged plays."""

import argparse
from pathlib import Path

from figures import ERROR_SCALE, mean, print_heading, print_row
from judged import DATA, read_plays

from triktrak import Engine
from triktrak.engine.levels import LEVELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=Path, default=DATA / "decisions.tsv", metavar="FILE")
    engine, cases = Engine(), read_plays(parser.parse_args().plays)
    print_heading(["Level", "Error"])
    for level in LEVELS:
        errors = [
            ERROR_SCALE * case.cost(engine.choose(case.position, case.roll, level, seed))
            for seed, case in enumerate(cases)
        ]
        print_row(f"`{level}`", mean(errors, 2))


if __name__ == "__main__":
    main()
