"""The limits on what is read. Each is far above what real files need."""

import math

from ..rules.errors import FileError

MB = 1 << 20
LARGEST_FILE = 32 * MB
LARGEST_XG_MATCH = 128 * MB  # An unpacked XG match takes 5 KB a turn.
LARGEST_ZIP, LARGEST_UNPACKED = 512 * MB, 2048 * MB
MOST_MEMBERS, DEEPEST_ZIP = 50_000, 3
MOST_GAMES, MOST_TURNS, MOST_TURNS_A_GAME = 2_000, 100_000, 2_000  # in one file
DEEPEST_BRACKETS = 100
# A zip of real matches takes at least three bytes a turn, and a twentieth of the unpacked size.
_FREE_TURNS, BYTES_PER_TURN = 5_000, 50


def check_size(size: int, limit: int, code: str = "match_file_too_large") -> None:
    if size > limit:
        raise FileError(code, limit=limit // MB)


class Budget:
    """The work that a zip may cause, in turns. It grows with the zip's own size."""

    def __init__(self, size: float = math.inf) -> None:
        self.left = _FREE_TURNS + size

    def spend(self, turns: int) -> None:
        if turns > self.left:
            raise FileError("packed_too_tightly")
        self.left -= turns


class LimitCounter:
    """Counts games and turns while a file is parsed, to refuse a huge one before the replay."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self._games = self._turns = self._in_game = 0

    def count_game(self) -> None:
        self.budget.spend(1)
        self._games, self._in_game = self._games + 1, 0
        if self._games > MOST_GAMES:
            raise FileError("too_many_games", limit=MOST_GAMES)

    def count_turn(self) -> None:
        self.budget.spend(1)
        self._turns, self._in_game = self._turns + 1, self._in_game + 1
        if self._turns > MOST_TURNS or self._in_game > MOST_TURNS_A_GAME:
            raise FileError("too_many_turns", limit=MOST_TURNS, in_game=MOST_TURNS_A_GAME)
