"""Plakoto: pins, and the mother."""

from typing import Any

from ..board import (
    HOME,
    POINTS,
    free_sources,
    highest,
    holding,
    longest_run,
    move_checker,
    opposite,
    rearmost,
)
from ..compiler import helper, inlined
from ..inputs import (
    DESIGNED,
    PLANE,
    lead,
    pips_to,
    shots,
    stopped_rolls,
    write_counts,
    write_race,
)
from ..layout import BAR, ENDINGS, HEAD, HOME_POINTS, OFF, PINNED, SIDE, Bytes, Floats
from ..vectors import add, bit_count, load, maximum, multiply, store, subtract, to_floats
from .barless import DRAW, MOTHER_PINNED, gammons_left
from .hitting import Hitting, outcome_by_bearing_off


@inlined
def _closed_to(side: Bytes, other: Bytes) -> int:
    return opposite(holding(other, 2) & ~holding(other, PINNED)) | holding(side, PINNED)


class Plakoto(Hitting):
    def open_points(self, start: Bytes) -> int:
        return POINTS & ~_closed_to(start[SIDE:], start)

    def sources(self, start: Bytes, board: Bytes, die: int, open_points: int, double: bool) -> int:
        mine, pinned = holding(board[SIDE:], 1), holding(board[SIDE:], PINNED)
        if pinned:
            return mine & ~pinned & open_points << die
        return free_sources(mine, die, open_points)

    def step(self, before: Bytes, source: int, die: int, after: Bytes) -> None:
        target = move_checker(before, source, die, after)
        if before[BAR - source] and not after[SIDE + source]:
            after[BAR - source] = 1
        if before[BAR - target]:
            after[BAR - target] = PINNED

    def in_contact(self, board: Bytes) -> bool:
        return rearmost(board) + rearmost(board[SIDE:]) >= BAR

    def endings_left(self, loser: Bytes, winner: Bytes, contact: bool) -> int:
        if not (contact and loser[HEAD]):
            return gammons_left(loser)
        return gammons_left(loser) | 1 << MOTHER_PINNED | (1 << DRAW if winner[HEAD] else 0)

    def outcome(self, board: Bytes) -> int:
        mine, theirs = board[HEAD], board[SIDE + HEAD]
        if mine == PINNED and (theirs == PINNED or not theirs):
            return ENDINGS + (DRAW if theirs else MOTHER_PINNED)
        if theirs == PINNED and not mine:
            return MOTHER_PINNED
        return outcome_by_bearing_off(self, board)

    def encode_side(self, side: Bytes, other: Bytes, inputs: Floats) -> None:
        _encode_side(side, other, inputs)


@inlined
def _free_and_pinned(side: Bytes) -> tuple[Any, Any]:
    codes = to_floats(load(side, 0, SIDE))
    pinned = maximum(subtract(codes, PINNED - 1), 0)
    return subtract(codes, multiply(pinned, PINNED)), pinned


@helper
def _encode_side(side: Bytes, other: Bytes, inputs: Floats) -> None:
    (free, pinned), (their_free, their_pinned) = _free_and_pinned(side), _free_and_pinned(other)
    designed = inputs[DESIGNED:]
    write_counts(free, inputs)
    store(inputs, 3 * PLANE, pinned)
    store(inputs, 4 * PLANE, multiply(maximum(subtract(free, 3), 0), 0.5))
    write_race(side, add(free, pinned), add(their_free, their_pinned), designed)
    if rearmost(side) + rearmost(other) < BAR:
        return

    stuck, closed = holding(side, PINNED), _closed_to(side, other)
    mine, pins = holding(side, 1) & ~stuck, opposite(holding(other, PINNED))
    rear = highest(mine)
    blots = opposite(holding(other, 1) & ~holding(other, 2)) & ~stuck & (1 << rear) - 1
    if blots:
        designed[3] = shots(mine, 0, blots, POINTS & ~closed)[0] * (1 / 18)
        designed[4] = highest(opposite(blots)) * (1 / 24)
    if blots & HOME:
        designed[5] = shots(mine, 0, blots & HOME, POINTS & ~closed)[0] * (1 / 12)
    # The deeper a pin, and the more pips there are to play first, the longer it holds.
    depth, prime = highest(opposite(pins)), longest_run(opposite(_closed_to(other, side)))
    designed[6] = stopped_rolls(closed, rear) * (1 / 24)
    designed[7] = bit_count(pins) * 0.5
    designed[8] = depth * (1 / 24)
    designed[9] = depth * depth * (1 / 400)
    designed[10] = pips_to(free, BAR - depth) * (1 / 100) if pins else 0
    designed[11] = pips_to(free, HOME_POINTS) * (1 / 150)
    designed[12] = pins & HOME != 0
    designed[13] = lead(pips_to(their_free, OFF), pips_to(free, OFF)) if pins and stuck else 0
    designed[14] = prime * prime * (1 / 24)
    designed[15] = highest(holding(side, 2) & ~stuck) * (1 / 24)
    designed[16] = bit_count(blots) * 0.5
    designed[17] = 1
