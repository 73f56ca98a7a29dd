"""Many matches between two players, in mirrored pairs, with the luck taken out."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator, default_rng

from ..engine.boards import to_array, to_board
from ..engine.kernels.layout import ROLL_CHANCES, ROLLS, Floats
from ..engine.playout import draw_rolls, opening_odds
from ..rules.cube import Cube
from ..rules.internal import board_of, gain_of
from ..rules.match import Match
from ..rules.position import Position
from ..rules.stakes import Stakes
from .duel import Duel, luck_of


@dataclass
class MatchDuel(Duel):
    """A contest of matches. A match scores 1 for its winner, and 0 for its loser."""

    length: int

    @property
    def _pairs_at_once(self) -> int:
        return 1

    def _play_batch(self, first: int, games: int) -> tuple[Floats, Floats]:
        played = np.array([self._play_match(first, seat) for seat in range(games)], np.float32)
        return played[:, 0], played[:, 1]

    def _play_match(self, pair: int, seat: int) -> tuple[float, float]:
        """Return the first player's result and luck. `seat` decides which dice that player gets."""
        match, luck, number, points = Match(self.length), 0.0, 0, 0
        while not self._stopped.is_set():
            dice, choices = default_rng([self.seed % 2**128, pair, number]).spawn(2)
            starter, odds = seat ^ int(dice.integers(2)), opening_odds(self.rules)
            if points and self.rules.winner_starts:
                starter, odds = int(points < 0), ROLL_CHANCES  # No opening dice are thrown.
            stakes = Stakes(Cube() if self.rules.has_cube else None, match)
            points, lucky = self._play_game(
                stakes.swapped() if starter else stakes, starter, odds, dice, choices
            )
            luck, number = luck + lucky, number + 1
            if not (after := match.after(points)):
                return float(points > 0), luck
            match = after
        return 0.0, 0.0

    def _play_game(
        self, stakes: Stakes, mover: int, odds: Floats, dice: Generator, choices: Generator
    ) -> tuple[int, float]:
        """Return the first player's points, and its luck as a chance of winning the match."""
        boards = to_array(board_of(Position.start(self.rules)))[None]
        luck, is_opening = 0.0, True
        while not self._stopped.is_set():
            player, other, sign = self.players[mover], self.players[1 - mover], 1 - 2 * mover
            if not is_opening and stakes.may_double and player.doubles(boards[0], stakes, choices):
                if not other.takes(boards[0], stakes, choices):
                    return sign * stakes.value, luck
                stakes = stakes.taken()
            rolls = draw_rolls(odds, dice.random(1))
            if self.judge:
                judge = self.judge.under(stakes)
                luck += sign * judge.payoffs.unit * float(luck_of(judge, boards, rolls, odds)[0])
            player.play(boards, ROLLS[rolls], stakes, choices)
            if outcome := self.rules.outcome(to_board(boards[0])):
                return -sign * stakes.value * gain_of(outcome), luck
            stakes, mover, odds, is_opening = stakes.swapped(), 1 - mover, ROLL_CHANCES, False
        return 0, 0.0
