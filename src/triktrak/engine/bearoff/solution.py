"""The equities of all the positions that some bear-offs can lead to, at one set of stakes."""

import math
from typing import NamedTuple

import numpy as np

from ...rules.ruleset import Ruleset
from ...rules.stakes import Stakes
from ..kernels.bearoff import Player, read_pairs, solve_pairs
from ..kernels.bearoff_plays import Numbers
from ..kernels.layout import Floats, Integers, aligned_zeros
from ..kernels.transpose import TILE
from ..payoffs import Payoffs
from .columns import Terms, columns_of
from .sides import Reachable, Sides, sides_of

_FLOAT_BYTES = 4


class Game(NamedTuple):
    """Everything but the checkers that decides a bear-off, as the player on roll sees it."""

    rules: Ruleset
    stakes: Stakes
    last_roll: int  # 1 if that player gets one, and -1 if the other does
    slack: float  # which plays are tried, as in `sides_of`

    @property
    def sides(self) -> Sides:
        return sides_of(self.rules.checkers, self.slack)

    def turned(self) -> "Game":
        return self._replace(stakes=self.stakes.swapped(), last_roll=-self.last_roll)


class Equities(NamedTuple):
    """The equities of the player on roll, if that player does not double now."""

    cubeless: Floats
    states: Integers  # the states that the cube can reach
    cubeful: Floats  # a column for each of those states


class Solution:
    """A solved bear-off, with either player on roll.

    The *first* player is the one whose `game` and `payoffs` are given.
    """

    def __init__(self, game: Game, payoffs: Payoffs, first: Reachable, second: Reachable) -> None:
        self._games, self._reaches = (game, game.turned()), (first, second)
        self._columns = columns_of(payoffs)
        self._players = (
            _player(game.sides, first, self._columns.mine, game.last_roll > 0),
            _player(game.sides, second, self._columns.theirs, game.last_roll < 0),
        )
        self._width = TILE * len(self._columns.mine.doubled)
        self._shape = len(second.sides) // TILE, len(first.sides)
        self.nbytes = _FLOAT_BYTES * self._width * math.prod(self._shape)

    def solve(self) -> None:
        # The table is made only now, so that it can reuse the memory of the solutions it replaces.
        self._table = self._rows(*self._shape)
        room = self._rows(3 * TILE + 1)
        solve_pairs(*self._players, self._table, self._rows(len(self._reaches[1].sides)), room)

    def read(self, game: Game, pairs: Numbers) -> Equities | None:
        """Return the equities of some pairs of sides, or None if this solution lacks any of them.

        In each pair, the side on roll comes first.
        """
        first, second = self._reaches
        for first_on_roll, own_game in zip((True, False), self._games, strict=True):
            firsts, seconds = pairs.T if first_on_roll else pairs.T[::-1]
            if game == own_game and first.has(firsts) and second.has(seconds):
                places = np.column_stack([first.places[firsts], second.places[seconds]])
                return self._read(first_on_roll, places)
        return None

    def _read(self, first_on_roll: bool, places: Numbers) -> Equities:
        found = np.empty((len(places), self._width // TILE), np.float32)
        rows = self._rows(len(self._reaches[1].sides))
        read_pairs(*self._players, self._table, first_on_roll, places, rows, found)
        terms = self._columns.mine if first_on_roll else self._columns.theirs
        return Equities(found[:, 0], terms.states, found[:, self._columns.of_states])

    def _rows(self, *shape: int) -> Floats:
        size = _FLOAT_BYTES * self._width * math.prod(shape)
        return aligned_zeros(size).view(np.float32).reshape(*shape, self._width)


def _player(sides: Sides, reach: Reachable, terms: Terms, has_last_roll: bool) -> Player:
    # A matrix product is avoided, because its rounding would depend on the number of rows.
    lost = (sides.final_chances(reach.sides, has_last_roll)[:, None] * terms.points).sum(axis=2)
    return Player(*reach.plays, lost, terms.doubled, terms.growth, terms.cashed)
