"""Where self-play games begin. Good play seldom reaches the positions that a net plays worst."""

import numpy as np

from ..analysis.kinds import kinds_of
from ..engine.boards import are_over, to_array
from ..engine.kernels.layout import BAR, SIDE, Bytes
from ..rules.board import HOME_POINTS
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from .settings import Settings

_HARD_KINDS = ("containment", "back game", "prime", "saving the gammon")
_MOST_SENT_BACK = 4
_SCRAMBLED_SHARE, _MOST_RANDOM_TURNS = 0.25, 10


class Starts:
    """Draws the usual start, a back game in the making, or a hard one of some `recent` boards."""

    def __init__(self, rules: Ruleset, settings: Settings, recent: Bytes) -> None:
        self._usual, self._settings = to_array(Position.start(rules)._board), settings
        recent = recent[~are_over(recent)]
        kinds = kinds_of(recent)
        self._hard = [recent[kinds[name]] for name in _HARD_KINDS if kinds[name].any()]

    def draw(self, rng: np.random.Generator) -> tuple[Bytes, int]:
        """A board, and for how many turns both sides first play at random."""
        if self._hard and rng.random() < self._settings.hard_share:
            return rng.choice(self._hard[rng.integers(len(self._hard))]).copy(), 0
        board = self._usual.copy()
        if rng.random() < self._settings.sent_back_share:
            _send_back(board, rng)
        # People reach positions that good play does not, so some games open at random.
        scrambled = rng.random() < _SCRAMBLED_SHARE
        return board, int(rng.integers(1, _MOST_RANDOM_TURNS + 1)) if scrambled else 0


def _send_back(board: Bytes, rng: np.random.Generator) -> None:
    """Move a few of the mover's checkers to empty points of the opponent's home."""
    empty = [point for point in range(BAR - HOME_POINTS, BAR) if not board[SIDE + BAR - point]]
    for point in rng.choice(empty, rng.integers(2, _MOST_SENT_BACK + 1)):
        board[board[:BAR].argmax()] -= 1
        board[point] += 1
