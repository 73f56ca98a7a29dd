"""Measures strength, and the bias of rollouts, in snakes, containment and massive back games.

The starts come from a file that no net was trained on. All games are cubeless, at 0 plies.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from figures import mean, print_heading, print_row
from judged import DATA
from plain_games import Player, boards_of, points_of, shortlist_losses

from triktrak import Engine, Position, Trials
from triktrak.arena.duel import Duel
from triktrak.arena.players import BotPlayer
from triktrak.engine.boards import to_array
from triktrak.engine.kernels.layout import Bytes
from triktrak.engine.levels import Level
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net
from triktrak.engine.search import Search
from triktrak.parallel.cores import all_cores
from triktrak.parallel.workers import Threads
from triktrak.rules.internal import board_of
from triktrak.rules.variants import RULESETS

ROLLOUT_GAMES, PLAIN_GAMES = 18, 150  # from each start
SHORTLIST_BOARDS = 2000


def read_starts(path: Path, rules: str) -> dict[str, list[Position]]:
    starts = defaultdict(list)
    with path.open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            starts[row["family"]].append(Position.from_id(row["position"], rules))
    return starts


def as_boards(positions: list[Position]) -> Bytes:
    return np.array([to_array(board_of(position)) for position in positions])


def report_duels(ours: Search, theirs: Search, starts: dict[str, Bytes], games: int) -> None:
    """Print the duels. Those of hard families keep their luck, which is slow to judge there."""
    print_heading(["Starts", "Games", "Points a game over the other net"])
    players = BotPlayer(ours, Level()), BotPlayer(theirs, Level())
    for family, boards in (starts | {"usual": None}).items():
        is_usual = boards is None
        duel = Duel(players, ours.rules, 1, ours if is_usual else None, starts=boards)
        *_, tally = duel.run(games, Threads(all_cores()))
        print_row(family, f"{games:,}", f"{tally.ppg:+.4f} ± {tally.stderr:.4f}")


def report_rollouts(engine: Engine, search: Search, starts: dict[str, list[Position]]) -> None:
    print_heading(["Starts", "Rollouts less plain games", "The shortlist's loss a turn"])
    rng, players = np.random.default_rng(1), (Player(search), Player(search))
    for family, positions in starts.items():
        rolled = [
            engine.rollout(position, Trials(ROLLOUT_GAMES, seed=seed)).equity
            for seed, position in enumerate(positions)
        ]
        boards = as_boards(positions)
        plain = points_of(players, boards, PLAIN_GAMES, rng).mean(axis=1)
        losses = shortlist_losses(search, boards_of(players, boards, SHORTLIST_BOARDS, rng))
        print_row(family, mean(rolled - plain, 3), mean(losses, 5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="backgammon", choices=RULESETS)
    parser.add_argument("--net", type=Path, help="a net file, in place of the shipped one")
    parser.add_argument("--against", type=Path, metavar="NET", help="a net file, for the duels")
    parser.add_argument("--games", type=int, default=20_000, metavar="N", help="of each duel")
    parser.add_argument("--rollouts", type=int, default=60, metavar="N", help="in each family")
    parser.add_argument("--starts", type=Path, default=DATA / "hard-starts.tsv", metavar="FILE")
    options = parser.parse_args()
    rules, starts = RULESETS[options.rules], read_starts(options.starts, options.rules)
    search = Search(Net.load(options.net) if options.net else shipped_net(rules), rules)
    if options.against:
        boards = {family: as_boards(each) for family, each in starts.items()}
        report_duels(search, Search(Net.load(options.against), rules), boards, options.games)
    if options.rollouts:
        firsts = {family: each[: options.rollouts] for family, each in starts.items()}
        report_rollouts(Engine(options.net), search, firsts)


if __name__ == "__main__":
    main()
