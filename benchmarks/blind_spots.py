"""Looks in each game for positions that the engine judges or plays wrongly.

Positions come from the bot's own games, and from its games against crude rules, which reach
positions that it would avoid. Those on which 0 and 2 plies differ most are played out in plain
games. The worst is played out again on fresh dice, so that luck cannot pass for a fault. Each crude
rule plays it too, and the best rule is measured again on fresh dice.
"""

import argparse

import numpy as np
from figures import mean, print_heading, print_row
from plain_games import RULES, Player, boards_of, points_of, shortlist_losses

from triktrak import Position
from triktrak.engine.boards import to_array, to_board
from triktrak.engine.kernels.layout import Bytes
from triktrak.engine.loader import shipped_net
from triktrak.engine.search import Search
from triktrak.rules.internal import board_of
from triktrak.rules.variants import RULESETS

BOARDS_A_GAME = 5
SUSPECTS_SHARE = 0.02  # of the positions


def equities(search: Search, boards: Bytes, plies: int) -> np.ndarray:
    return search.prospects(boards, plies) @ search.points


def best_rule(bot: Player, board: Bytes, games: int, rng: np.random.Generator) -> tuple[str, str]:
    """Return the rule that does best for the player on roll, and what it wins."""

    def points(name: str, count: int) -> np.ndarray:
        return points_of((Player(bot.search, RULES[name]), bot), board[None], count, rng)[0]

    name = max(RULES, key=lambda each: points(each, games // len(RULES)).mean())
    return name, mean(points(name, games), 2)


def hunt(search: Search, count: int, games: int) -> list[str]:
    rng, bot = np.random.default_rng(1), Player(search)
    start = to_array(board_of(Position.start(search.rules)))
    starts = np.tile(start, (count // BOARDS_A_GAME, 1))
    own = boards_of((bot, bot), starts, count, rng)
    rivals, share = (Player(search, rule) for rule in RULES.values()), count // len(RULES)
    odd = np.vstack([boards_of((each, bot), starts[:: len(RULES)], share, rng) for each in rivals])
    losses = [mean(shortlist_losses(search, each), 5) for each in (own, odd)]

    boards = np.unique(np.vstack([own, odd]), axis=0)
    seen = equities(search, boards, 2)
    doubts = np.abs(seen - equities(search, boards, 0))
    suspects = np.argsort(-doubts)[: max(int(SUSPECTS_SHARE * count), 1)]
    found = points_of((bot, bot), boards[suspects], games // 5, rng).mean(axis=1)
    worst = suspects[np.abs(found - seen[suspects]).argmax()]
    again = points_of((bot, bot), boards[worst][None], games, rng)[0]
    position = Position(to_board(boards[worst]), search.rules)
    verdicts = f"{seen[worst]:.2f}", mean(again, 2), *best_rule(bot, boards[worst], games, rng)
    return [*losses, f"`{position.id}`", *verdicts]


def main() -> None:
    names = [name for name, rules in RULESETS.items() if not rules.rotation]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=names, choices=names)
    parser.add_argument("--positions", type=int, default=1000, metavar="N", help="of each source")
    parser.add_argument("--games", type=int, default=1500, metavar="N", help="from the worst one")
    options = parser.parse_args()
    shortlist = ["Shortlist's loss in own games", "Against rules"]
    print_heading(["Game", *shortlist, "Worst", "2 plies", "Plain games", "Best rule", "It wins"])
    for rules in map(RULESETS.get, options.rules):
        search = Search(shipped_net(rules), rules)
        print_row(f"`{rules.name}`", *hunt(search, options.positions, options.games))


if __name__ == "__main__":
    main()
