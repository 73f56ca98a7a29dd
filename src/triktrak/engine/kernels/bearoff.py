"""Solving a bear-off, with the cube, for every pair of sides that the two players can reach.

A *column* is one state of the cube. A *row* holds the equities of the player on roll, in every
column, for TILE pairs that share the opponent's side. Sides are grouped in tiles, and no side leads
to another in its own tile. So one play is judged against a whole tile of the opponent's sides at
once. Transposing a tile of those results gives the rows that judge the opponent's plays.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .bearoff_plays import WAY_BITS, WAYS, Numbers
from .bearoff_tables import are_both_home, rank
from .compiler import helper, inlined, kernel
from .layout import HOME_POINTS, SIDE, Bytes, Floats, Integers
from .transpose import TILE, transpose
from .vectors import add, load, maximum, minimum, multiply, store

# A bear-off is *short* if both sides together have at most MOST_PIPS, and each side has at most
# MOST_CHECKERS or at most MOST_PIPS_OF_MORE. It then leads to about 3 million pairs at most.
MOST_PIPS, MOST_CHECKERS, MOST_PIPS_OF_MORE = 80, 10, 35

_WIDE = 4 * TILE
_ZEROS = np.zeros(_WIDE, np.float32)
_HUGE = np.float32(1e30)


class Player(NamedTuple):
    """One player's sides and cube options. The first tile holds only the finished side."""

    starts: Numbers  # as in `Plays`
    ends: Numbers
    plays: Numbers
    lost: Floats  # by place and column: the equity on roll when the other player has finished
    doubled: Integers  # the column after this player's double from each one; 0 if forbidden
    growth: Floats  # the factor on that column's equities: 2 where redoubles are endless
    cashed: Floats


def _averaging(lanes: int) -> Callable[[Player, int, Floats, int, Floats], None]:
    """Build a loop that averages a side's best plays over the rolls, for `lanes` lanes of a row.

    The loop has no branch that the CPU could mispredict.
    """

    @inlined
    def average(player: Player, place: int, rows: Floats, lane: int, held: Floats) -> None:
        summed = load(_ZEROS, 0, lanes)
        least = add(summed, _HUGE)
        for at in range(player.starts[place], player.ends[place]):
            play = player.plays[np.uint32(at)]
            ways = np.float32(play & WAYS)
            least = minimum(least, load(rows, (play >> WAY_BITS) * rows.shape[1] + lane, lanes))
            summed = add(summed, multiply(least, ways))
            least = add(least, ways * _HUGE)  # This resets the minimum after a roll's last play.
        store(held, lane, multiply(summed, -1 / 36))

    return average


_average_several, _average_one = _averaging(_WIDE), _averaging(TILE)


@inlined
def _average_rolls(player: Player, place: int, rows: Floats, held: Floats) -> None:
    """Write the player's equities if it does not double now, from the opponent's `rows`."""
    wide = rows.shape[1] - rows.shape[1] % _WIDE
    for lane in range(0, wide, _WIDE):
        _average_several(player, place, rows, lane, held)
    for lane in range(wide, rows.shape[1], TILE):
        _average_one(player, place, rows, lane, held)


@inlined
def _decide(player: Player, held: Floats, first: int, decided: Floats) -> None:
    """Write a row's equities once the player has doubled or not, whichever is better."""
    for column in range(len(player.doubled)):
        equities = load(held, column * TILE, TILE)
        if player.doubled[column]:
            taken = load(held, player.doubled[column] * TILE, TILE)
            doubled = minimum(multiply(taken, player.growth[column]), player.cashed[column])
            equities = maximum(equities, doubled)
        store(decided, first + column * TILE, equities)


@helper
def _solve_tile(player: Player, tile: int, theirs: Floats, mine: Floats, room: Floats) -> None:
    """Write the TILE rows in which the player on roll has one tile of its sides."""
    width = theirs.shape[1]
    held, spare = room[TILE], room[TILE + 1 :]
    for at in range(TILE):
        _average_rolls(player, tile * TILE + at, theirs, held)
        _decide(player, held, at * width, room)
    for lane in range(0, width, TILE):
        transpose(room, lane, mine, lane, width, spare)


@helper
def _write_losses(player: Player, tile: int, row: Floats) -> None:
    for column in range(player.lost.shape[1]):
        for at in range(TILE):
            row[column * TILE + at] = player.lost[tile * TILE + at, column]


@kernel
def solve_pairs(first: Player, second: Player, table: Floats, rows: Floats, room: Floats) -> None:
    """Fill the table with the equities of the second player on roll.

    The table has a row for each tile of the second player's sides and each side of the first
    player. `rows` is scratch memory, with a row for each of the second player's sides.
    """
    for theirs in range(1, len(table)):
        _write_losses(second, theirs, table[theirs, 0])
    for mine in range(1, table.shape[1] // TILE):
        _write_losses(first, mine, rows[0])
        for theirs in range(1, len(table)):
            _solve_tile(first, mine, table[theirs], rows[theirs * TILE :], room)
            _solve_tile(second, theirs, rows, table[theirs, mine * TILE :], room)


@helper
def _read_first(first: Player, table: Floats, mine: int, theirs: int, held: Floats) -> None:
    _average_rolls(first, mine, table[theirs // TILE], held)
    for column in range(len(first.doubled)):
        held[column * TILE] = held[column * TILE + theirs % TILE]


@kernel
def read_pairs(
    first: Player,
    second: Player,
    table: Floats,
    first_on_roll: bool,
    pairs: Numbers,
    rows: Floats,
    equities: Floats,
) -> None:
    """Write the equities of some pairs of places, if the player on roll does not double now.

    The sums are the same as in `solve_pairs`, so the result does not depend on which player is
    first.
    """
    held = rows[1]  # No side has place 1, so its row is free.
    for row in range(len(pairs)):
        mine, theirs = pairs[row, 0], pairs[row, 1]
        if first_on_roll:
            _read_first(first, table, mine, theirs, held)
        else:
            for at in range(second.starts[theirs], second.ends[theirs]):
                after = second.plays[at] >> WAY_BITS
                if after:
                    _read_first(first, table, mine, after, held)
                    _decide(first, held, 0, rows[after])
            for column in range(len(first.doubled)):
                rows[0, column * TILE] = first.lost[mine, column]
            _average_rolls(second, theirs, rows, held)
        for column in range(len(first.doubled)):
            equities[row, column] = held[column * TILE]


@inlined
def _pips_if_short(side: Bytes) -> int:
    """Return the pips of a side that is home, or more than MOST_PIPS if the side is too long."""
    checkers = pips = 0
    for point in range(1, HOME_POINTS + 1):
        checkers += side[point]
        pips += side[point] * point
    return pips if checkers <= MOST_CHECKERS or pips <= MOST_PIPS_OF_MORE else MOST_PIPS + 1


@kernel
def find_pairs(boards: Bytes, most_pips: int, pairs: Numbers) -> None:
    """Write the ranks of both sides of each board that is a short bear-off within `most_pips`."""
    for row in range(len(boards)):
        mine, theirs = boards[row], boards[row, SIDE:]
        if are_both_home(mine) and _pips_if_short(mine) + _pips_if_short(theirs) <= most_pips:
            pairs[row, 0], pairs[row, 1] = rank(mine, 1, HOME_POINTS), rank(theirs, 1, HOME_POINTS)
