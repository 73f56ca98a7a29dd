"""Times the pairing of each round of a Swiss whose results are random, in CPU seconds.

Large fields take their time in the matching. Small ones that play nearly everyone take it in
looking ahead, so that no round forces a rematch in a later one.
"""

import random
import time
from dataclasses import replace

from figures import mean, print_heading, print_row

from triktrak.club.tournaments.pairing import Entrant, Progress
from triktrak.club.tournaments.tournament import System, Tournament

TOURNAMENTS = 20
FIELDS = [(256, 8), (255, 15), (64, 6), (16, 15), (7, 3)]  # players, and rounds


def swiss(size: int, rounds: int, chance: random.Random) -> tuple[list[float], int]:
    """Return the milliseconds for each round, and the number of rematches and second byes."""
    entrants = [Entrant(str(seed), seed) for seed in range(1, size + 1)]
    tournament, times = Tournament(System.SWISS, entrants, [], rounds), []
    for _ in range(rounds):
        began = time.process_time()
        pairings = tournament.next_pairings()
        times.append(1000 * (time.process_time() - began))
        played = [
            each
            if each.is_decided
            else replace(each, progress=Progress.PLAYED, winner=chance.choice(each.players))
            for each in pairings
        ]
        tournament = replace(tournament, kept=[*tournament.kept, *played])
    pairs = [frozenset(each.players) for each in tournament.kept]
    return times, len(pairs) - len(set(pairs))


def main() -> None:
    print_heading(["Players", "Rounds", "ms a round", "The slowest round", "Rematches"])
    for size, rounds in FIELDS:
        runs = [swiss(size, rounds, random.Random(seed)) for seed in range(TOURNAMENTS)]
        slowest, repeats = max(max(times) for times, _ in runs), sum(each for _, each in runs)
        means = [sum(times) / rounds for times, _ in runs]
        print_row(size, rounds, mean(means), f"{slowest:,.0f}", repeats)


if __name__ == "__main__":
    main()
