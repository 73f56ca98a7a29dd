"""Where self-play games begin. Good play seldom reaches the positions that a net plays worst."""

import numpy as np

from ..analysis.kinds import kinds_of
from ..engine.boards import are_over, in_contact, to_array
from ..engine.counts import to_counts
from ..engine.kernels.layout import BAR, SIDE, Bytes
from ..rules.board import HOME_POINTS
from ..rules.internal import board_of
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from ..rules.variants.house import with_house_rules
from .hard_starts import hard_start
from .settings import Settings

_HARD_KINDS = ("containment", "back game", "prime", "saving the gammon", "mother", "mutual pins")
_MOST_SENT_BACK = 4
_SCRAMBLED_SHARE, _MOST_RANDOM_TURNS = 0.25, 10
# This share of a specialist's games start in a hard family. The rest show it the hard boards of
# ordinary play.
_FAMILY_SHARE = 0.6
_LAST_ROLL_SHARE = 0.1  # One net serves a game both with and without that house rule.


class Starts:
    """Draws where a game begins.

    That is the usual start, one with some checkers sent back, one of the `recent` boards that is of
    a hard kind, or for a specialist a board of the hard families.
    """

    def __init__(self, rules: Ruleset, settings: Settings, recent: Bytes) -> None:
        self._usual = self._with_last_roll = to_array(board_of(Position.start(rules)))
        if rules.offers_last_roll:
            start = Position.start(with_house_rules(rules, ["last-roll"]))
            self._with_last_roll = to_array(board_of(start))
        self._settings = settings
        self._has_back_games = rules.has_bar and rules.checkers > _MOST_SENT_BACK
        recent = recent[~are_over(rules, recent)]
        kinds = kinds_of(rules, to_counts(rules, recent), in_contact(rules, recent)).items()
        self._hard = [recent[fits] for name, fits in kinds if name in _HARD_KINDS and fits.any()]

    def draw(self, rng: np.random.Generator) -> tuple[Bytes, int]:
        """Return a board, and the number of turns that are first played at random."""
        if self._settings.specialist and rng.random() < _FAMILY_SHARE:
            return hard_start(rng), 0
        if self._hard and rng.random() < self._settings.hard_share:
            return rng.choice(self._hard[rng.integers(len(self._hard))]).copy(), 0
        board = (self._with_last_roll if rng.random() < _LAST_ROLL_SHARE else self._usual).copy()
        if self._has_back_games and rng.random() < self._settings.sent_back_share:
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
