"""Measures how far PR strays by chance over so many decisions, in the play of real matches."""

import argparse
from pathlib import Path

import numpy as np
from figures import print_heading, print_row

from triktrak import Engine
from triktrak.analysis.error_rates import PR_SCALE, Totals
from triktrak.analysis.passes import review_game
from triktrak.formats.sources import Failure, Finder
from triktrak.rules.game import Colour

COUNTS = (2, 10, 20, 50, 100, 200)
FEWEST = 50  # A side with fewer decisions says too little about its own spread.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    engine, spreads, seen = Engine(), [], set()
    for path in parser.parse_args().files:
        with path.open("rb") as stream:
            found = [*Finder().in_stream(path.name, stream)]
        for record in (each.record for each in found if not isinstance(each, Failure)):
            rolls = tuple(play.roll for game in record.games for play in game.plays)
            if rolls in seen:
                continue
            seen.add(rolls)
            judged = [d for game in record.games for d in review_game(engine, game, 2).decisions]
            for colour in Colour:
                losses = [Totals.of(d).loss for d in judged if d.counts and d.colour is colour]
                if len(losses) >= FEWEST:
                    spreads.append(PR_SCALE * np.std(losses, ddof=1))
    print(f"The median of {len(spreads)} sides.")
    print_heading(["Decisions", *map(str, COUNTS)])
    print_row("Standard error of PR", *(f"{np.median(spreads) / n**0.5:.1f}" for n in COUNTS))


if __name__ == "__main__":
    main()
