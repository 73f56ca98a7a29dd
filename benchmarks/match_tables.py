"""Measures the match equity tables that the engine ships, and writes them into the package.

The first game at each score is rolled out, with the cube where there is one. Its results are valued
by the scores that they lead to, which have already been measured.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from triktrak import Position, Trials
from triktrak.engine.boards import to_array
from triktrak.engine.loader import shipped_net
from triktrak.engine.match_table import MEASURED, match_at, match_table, table_name
from triktrak.engine.playout import Line
from triktrak.engine.rollout import RolloutRunner, standard_error
from triktrak.engine.search import Search
from triktrak.parallel.cores import all_cores
from triktrak.parallel.workers import Threads
from triktrak.rules.internal import board_of
from triktrak.rules.ruleset import Ruleset
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import RULESETS


def measure(rules: Ruleset, longest: int, games: int) -> list[list[float]]:
    """Return rows of: the points that each needs, Crawford, the trailer's chance, its error."""
    table, rows = match_table(rules, rules.has_cube), []
    table.known.clear()
    search, start = Search(shipped_net(rules), rules), to_array(board_of(Position.start(rules)))
    for seed, score in enumerate(table.scores(longest, longest)):
        stakes = Stakes(table.cube, match_at(*score))
        lines = [Line(start, each, False, opening=True) for each in (stakes, stakes.swapped())]
        runner = RolloutRunner(search, Trials(games // 2, seed=seed), Threads(all_cores()))
        *_, (starting, following) = runner.run(lines, 1, rivals=False)
        worths = np.subtract(starting.worths, following.worths) / 2
        table.known[score] = chance = round(float(worths.mean()), 6)
        rows.append([*score, chance, round(standard_error(worths) or 0, 6)])
        print(rules.name, *rows[-1], flush=True)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["backgammon", "triktrak"], choices=RULESETS)
    parser.add_argument("--longest", type=int, default=15, metavar="POINTS")
    parser.add_argument("--games", type=int, default=2592, metavar="N", help="at each score")
    parser.add_argument("--out", type=Path, default=MEASURED, metavar="FILE")
    options = parser.parse_args()
    tables = json.loads(options.out.read_text())["tables"] if options.out.exists() else {}
    for rules in map(RULESETS.get, options.rules):
        rows = measure(rules, options.longest, options.games)
        tables[table_name(rules, rules.has_cube)] = {"games": options.games, "rows": rows}
    text = json.dumps({"version": 1, "tables": tables})
    options.out.write_text(text.replace("], [", "],\n[").replace("[[", "[\n[") + "\n")


if __name__ == "__main__":
    main()
