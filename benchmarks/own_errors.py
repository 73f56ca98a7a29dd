"""Measures a bot's error by its own rollouts, in its own games and by kind of position.

The best few plays are rolled out twice. The first rollout picks a play. The second, on fresh dice,
says how much better that play is than the bot's. So noise cannot pass for error, but a small error
can be missed.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice

import numpy as np
from figures import ERROR_SCALE, mean, print_heading, print_row

from triktrak import Engine, Position, Roll, Trials
from triktrak.analysis.kinds import kind_of

DEPTHS = (0, 2)
GAMES, TURNS = 216, 7  # of each rollout
RIVALS, REACH = 3, 0.03  # so many plays, within so much of the spread of results
SHARE_KEPT = 0.1  # of a game's decisions, so that they are nearly independent


def own_decisions(
    engine: Engine, rules: str, results: list[int]
) -> Iterator[tuple[Position, Roll]]:
    dice = random.Random(1)
    while True:
        position = Position.start(rules)
        while not position.outcome:
            roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
            if dice.random() < SHARE_KEPT and len(position.legal_plays(roll)) > 1:
                yield position, roll
            position = position.after(engine.best(position, roll, plies=0))
        results.append(position.outcome.points)


def losses(engine: Engine, position: Position, roll: Roll, spread: float, seed: int) -> list[float]:
    """Return the equity that the bot's play loses at each of DEPTHS."""
    chosen = [engine.best(position, roll, plies) for plies in DEPTHS]
    ranked = engine.rank(position, roll)[:RIVALS]
    rivals = [each.play for each in ranked if ranked[0].equity - each.equity < REACH * spread]
    if len(rivals := list(dict.fromkeys(rivals + chosen))) == 1:
        return [0.0] * len(DEPTHS)
    best = engine.rollout_plays(position, rivals, Trials(GAMES, turns=TURNS, seed=2 * seed))[0].play
    if len(rivals := list(dict.fromkeys([best, *chosen]))) == 1:
        return [0.0] * len(DEPTHS)
    again = engine.rollout_plays(position, rivals, Trials(GAMES, turns=TURNS, seed=2 * seed + 1))
    equities = {each.play: each.equity for each in again}
    return [equities[best] - equities[play] for play in chosen]


def report(engine: Engine, rules: str, count: int) -> None:
    results: list[int] = []
    cases = list(islice(own_decisions(engine, rules, results), count))
    spread = float(np.sqrt(np.mean(np.square(results))))
    errors = [losses(engine, *case, spread, seed) for seed, case in enumerate(cases)]
    errors = ERROR_SCALE * np.array(errors)
    print(f"\n{rules}: results have a spread of {spread:.3f} over {len(results):,} games")
    print_heading(["Positions", "Decisions", *(f"{plies}-ply" for plies in DEPTHS)])
    print_row("all, over the spread", count, *(mean(each / spread, 3) for each in errors.T))
    named = np.array([kind_of(position) for position, _ in cases])
    kinds = {name: named == name for name in sorted(set(named))}
    for name, rows in ({"all": np.ones(count, bool)} | kinds).items():
        if rows.sum() > 1:
            print_row(name, rows.sum(), *(mean(each, 2) for each in errors[rows].T))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["backgammon", "triktrak"])
    parser.add_argument("--decisions", type=int, default=4000, metavar="N")
    parser.add_argument("--net", help="a net file, in place of the shipped ones")
    options = parser.parse_args()
    for rules in options.rules:
        report(Engine(options.net), rules, options.decisions)


if __name__ == "__main__":
    main()
