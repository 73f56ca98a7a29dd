"""Plays games to the end with no shortlist, no search and no subtracted luck.

The players are the bot at 0 plies and some crude rules. Python code, and no kernel, decides who has
won, so these games can check the rollouts.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from triktrak.engine.boards import are_over, to_board
from triktrak.engine.kernels.layout import BAR, PINNED, ROLL_CHANCES, ROLLS, SIDE, Bytes
from triktrak.engine.search import Search
from triktrak.rules.ruleset import Ruleset

# A rule scores the mover's counts after each play, by its own points.
Rule = Callable[[np.ndarray, Ruleset], np.ndarray]

_PRIME, _FAR_BACK = 6, 19
_POINTS = np.arange(BAR + 1)


def keep_the_prime(counts: np.ndarray, rules: Ruleset) -> np.ndarray:
    longest = run = np.zeros(len(counts), int)
    for is_closed in counts.T[1:BAR] >= rules.closing_count:
        run = (run + 1) * is_closed
        longest = np.maximum(longest, run)
    return np.minimum(longest, _PRIME)


RULES: dict[str, Rule] = {
    "keep the prime": keep_the_prime,
    "stay back": lambda counts, _: counts[:, _FAR_BACK:].sum(axis=1),
    "run": lambda counts, _: -((counts * _POINTS**2).sum(axis=1)),
    "leave no blot": lambda counts, _: -((counts[:, 1:] == 1).sum(axis=1)),
}


@dataclass(frozen=True)
class Player:
    """The bot. With a `rule`, it chooses only among the plays that the rule likes best."""

    search: Search
    rule: Rule | None = None

    def play(self, boards: Bytes, rolls: np.ndarray) -> None:
        if not self.rule:
            self.search.play_best(boards, rolls)
            return
        for board, roll in zip(boards, rolls, strict=True):
            results = self.search.rank(board, roll, 0).results
            counts = results[:, SIDE : SIDE + BAR + 1]
            scores = self.rule(np.where(counts == PINNED, 1, counts), self.search.rules)
            board[:] = results[scores.argmax()]


def turns(players: tuple[Player, Player], boards: Bytes, rng: np.random.Generator) -> Iterator:
    """Play the games in place. After each turn, yield the rows that it has ended, and the rest."""
    going, mover = np.arange(len(boards)), 0
    while len(going):
        played = boards[going]
        players[mover].play(played, ROLLS[rng.choice(len(ROLLS), len(going), p=ROLL_CHANCES)])
        boards[going], is_over = played, are_over(players[0].search.rules, played)
        yield going[is_over], (going := going[~is_over])
        mover = 1 - mover


def points_of(
    players: tuple[Player, Player], starts: Bytes, games: int, rng: np.random.Generator
) -> np.ndarray:
    """Return a row for each start, with the points that the player on roll wins in each game."""
    boards, points = starts.repeat(games, axis=0), np.zeros(len(starts) * games)
    for turn, (ended, _) in enumerate(turns(players, boards, rng)):
        for game in ended:
            gain = gain_of(players[0].search.rules.outcome(to_board(boards[game])))
            points[game] = gain if turn % 2 else -gain
    return points.reshape(-1, games)


def boards_of(
    players: tuple[Player, Player], starts: Bytes, count: int, rng: np.random.Generator
) -> Bytes:
    """Play a game from each start, and return `count` of their unfinished boards."""
    boards = starts.copy()
    return rng.choice(np.vstack([boards[going] for _, going in turns(players, boards, rng)]), count)


def shortlist_losses(search: Search, boards: Bytes) -> np.ndarray:
    """Return each board's mean loss over the rolls when only a shortlist of replies is judged."""
    thorough = Search(replace(search.net, policy=None), search.rules)
    best, found = (each.equities(*each.replies(boards)) for each in (thorough, search))
    return (best - found).reshape(-1, len(ROLLS)) @ ROLL_CHANCES
