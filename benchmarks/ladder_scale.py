"""Measures how much more a mistake costs under the ladder than in backgammon.

Each decision of some self-play games is ranked under both ways of scoring. The ratio compares the
mean costs of the second and third best plays, and its standard error is taken over the games.
"""

import random

import numpy as np

from triktrak import Engine, Position, Roll

GAMES = 400
RULES = ("triktrak", "backgammon")


def costs_in_one_game(engine: Engine, rules: str, dice: random.Random) -> np.ndarray:
    position, costs = Position.start(rules), np.zeros(len(RULES))
    while not position.outcome:
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        for column, scored_as in enumerate(RULES):
            best, *rest = engine.rank(Position.from_id(position.id, scored_as), roll, plies=0)
            costs[column] += sum(best.equity - rival.equity for rival in rest[:2])
        position = position.after(engine.best(position, roll, plies=0))
    return costs


def main() -> None:
    engine, dice = Engine(), random.Random(1)
    games = [costs_in_one_game(engine, RULES[game % 2], dice) for game in range(GAMES)]
    ladder, standard = np.array(games).T
    ratio = ladder.sum() / standard.sum()
    stderr = (ladder - ratio * standard).std(ddof=1) / standard.mean() / GAMES**0.5
    print(f"{ratio:.2f} +/- {stderr:.2f} over {GAMES} games")


if __name__ == "__main__":
    main()
