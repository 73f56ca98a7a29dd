"""Many games between two players, with as little luck as possible left in the result.

Games come in mirrored pairs, which have the same dice with the seats swapped. Luck is subtracted as
in `engine/playout.py`.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from ..engine.boards import are_over, to_array, to_board
from ..engine.kernels.layout import ROLL_CHANCES, ROLLS, Bytes, Floats, Integers
from ..engine.playout import draw_rolls, opening_odds
from ..engine.search import Search
from ..parallel.workers import Stop, Workers
from ..rules.internal import board_of, gain_of
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from ..rules.stakes import PLAIN
from .players import Player
from .tally import DuelTally

# There are fewer for a deeper search, so that a turn of all of them is quick.
_PAIRS_AT_ONCE = (32, 4, 1)


@dataclass
class Duel:
    """A contest of cubeless games. Its result depends on the seed, and not on the workers."""

    players: tuple[Player, Player]
    rules: Ruleset
    seed: int
    judge: Search | None  # measures the luck; with None, luck is not subtracted
    # The boards from which the pairs begin in turn, if not from the usual start.
    starts: Bytes | None = field(default=None, kw_only=True)
    _stopped: Stop = field(default_factory=Stop, init=False)

    def run(self, games: int, workers: Workers) -> Generator[DuelTally, None, None]:
        """Play, yielding the first player's tally as it grows."""
        size, tally = 2 * self._pairs_at_once, DuelTally()
        jobs = (range(first, min(first + size, games)) for first in range(0, games, size))
        self._stopped.clear()
        with closing(workers.map(self._play_job, jobs, self._stopped)) as batches:
            for points, luck in batches:
                tally.add(points, luck)
                yield tally

    def _play_job(self, games: range) -> tuple[Floats, Floats]:
        return self._play_batch(games.start, len(games))

    @property
    def _pairs_at_once(self) -> int:
        depth = max(player.plies for player in self.players)
        return _PAIRS_AT_ONCE[min(depth, len(_PAIRS_AT_ONCE) - 1)]

    def _play_batch(self, first: int, games: int) -> tuple[Floats, Floats]:
        """Return the first player's points and luck in each game. Game 2k + 1 mirrors game 2k."""
        dice_rng, choice_rng = np.random.default_rng([self.seed % 2**128, first]).spawn(2)
        points, luck = np.zeros((2, games), np.float32)
        pair, mover = np.divmod(np.arange(games), 2)
        twin = np.arange(games) ^ 1
        going = np.ones(games, bool)
        if self.starts is None:
            boards = np.tile(to_array(board_of(Position.start(self.rules))), (games, 1))
            odds = opening_odds(self.rules)
        else:
            boards, odds = self.starts.take(first // 2 + pair, 0, mode="wrap"), ROLL_CHANCES
        while going.any() and not self._stopped.is_set():
            rolls = draw_rolls(odds, dice_rng.random(pair[-1] + 1))[pair]
            sign = 1 - 2 * mover
            if self.judge:
                # While a pair's boards are equal, its luck cancels exactly.
                cancels = (twin < games) & (boards == boards.take(twin, 0, mode="clip")).all(axis=1)
                lucky = going & ~cancels
                luck[lucky] += sign[lucky] * luck_of(self.judge, boards[lucky], rolls[lucky], odds)
            for seat, player in enumerate(self.players):
                turn = going & (mover == seat)
                played = boards[turn]
                player.play(played, ROLLS[rolls[turn]], PLAIN, choice_rng)
                boards[turn] = played
            for game in np.flatnonzero(going & are_over(self.rules, boards)):
                outcome = self.rules.outcome(to_board(boards[game]))
                assert outcome
                points[game], going[game] = -sign[game] * gain_of(outcome), False
            mover, odds = 1 - mover, ROLL_CHANCES
        return points, luck


def luck_of(judge: Search, boards: Bytes, rolls: Integers, odds: Floats) -> Floats:
    equities = judge.equities(*judge.replies(boards)).reshape(-1, len(ROLLS))
    luck: Floats = equities[np.arange(len(boards)), rolls] - (equities * odds).sum(axis=1)
    return luck
