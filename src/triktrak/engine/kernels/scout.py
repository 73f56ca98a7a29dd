"""The scout: a tiny net that puts the results of a roll in a rough order, in 16-bit integers.

`scout[place, count]` is what so many checkers on a place of the board add to its one hidden layer,
and `scout[BOARD, 0]` holds its output weights. A score is the logarithm of the odds of being best.
"""

from typing import Any

import numpy as np

from .compiler import inlined
from .integers import (
    add_pair_products,
    high_products,
    larger,
    signed_to_floats,
    smaller,
    subtract_integers,
    zeros,
)
from .layout import (
    BOARD,
    CODES,
    KNEE,
    SCOUT_OUTPUT_SCALE,
    SCOUT_SCALE,
    SCOUT_WIDTH,
    SIDE,
    Bytes,
    Shorts,
)
from .vectors import add_integers, lanes_unequal, load, total, trailing_zeros

_FLOOR, _KNEE = (np.full(SCOUT_WIDTH, SCOUT_SCALE * bound, np.int16) for bound in (0, KNEE))
_UNIT = 2**16 / (SCOUT_SCALE**2 * SCOUT_OUTPUT_SCALE)
_HALF_WIDTH = SCOUT_WIDTH // 2
_PADDING = -1 << BOARD - 1  # the bit of the last place, which never changes


@inlined
def _row(scout: Shorts, place: int, count: int) -> Any:
    return load(scout, (place * CODES + count) * SCOUT_WIDTH, SCOUT_WIDTH)


@inlined
def hidden_sums(scout: Shorts, board: Bytes) -> Any:
    """The hidden layer for the board that is left if the player on roll moves nothing."""
    sums = _row(scout, 0, board[SIDE])
    for place in range(1, BOARD):
        sums = add_integers(sums, _row(scout, place, board[place ^ SIDE]))
    return sums


@inlined
def score(scout: Shorts, sums: Any, unmoved: Bytes, result: Bytes) -> float:
    """The score of a result, from the `sums` of the board on which nothing has moved."""
    changed = lanes_unequal(load(result, 0, BOARD), load(unmoved, 0, BOARD))
    while changed:
        for _ in range(4):  # most plays change four places, so the branch is easy to predict
            place: int = trailing_zeros(changed | _PADDING)
            changed &= changed - 1
            sums = add_integers(sums, _row(scout, place, result[place]))
            sums = subtract_integers(sums, _row(scout, place, unmoved[place]))
    signals = larger(sums, load(_FLOOR, 0, SCOUT_WIDTH))
    bent = smaller(signals, load(_KNEE, 0, SCOUT_WIDTH))
    weighted = high_products(bent, _row(scout, BOARD, 0))
    products = add_pair_products(zeros(_HALF_WIDTH), weighted, signals)
    products = add_pair_products(products, weighted, subtract_integers(signals, bent))
    found: float = total(signed_to_floats(products)) * np.float32(_UNIT)
    return found
