"""The policy net: a tiny net that puts the results of a roll in a rough order.

It runs in 16-bit integers. `policy[place, count]` is what `count` checkers on a place add to its
one hidden layer, and `policy[BOARD, 0]` holds its output weights. A result's score is the logarithm
of its odds of being the best.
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
    POLICY_OUTPUT_SCALE,
    POLICY_SCALE,
    POLICY_WIDTH,
    SIDE,
    Bytes,
    Shorts,
)
from .vectors import add_integers, lanes_unequal, load, total, trailing_zeros

_FLOOR, _KNEE = (np.full(POLICY_WIDTH, POLICY_SCALE * bound, np.int16) for bound in (0, KNEE))
_UNIT = 2**16 / (POLICY_SCALE**2 * POLICY_OUTPUT_SCALE)
_HALF_WIDTH = POLICY_WIDTH // 2
_PADDING = -1 << BOARD - 1  # the bit of the last place, which never changes


@inlined
def _row(policy: Shorts, place: int, count: int) -> Any:
    return load(policy, (place * CODES + count) * POLICY_WIDTH, POLICY_WIDTH)


@inlined
def hidden_sums(policy: Shorts, board: Bytes) -> Any:
    """Return the hidden layer's sums for the board on which the player on roll moves nothing."""
    sums = _row(policy, 0, board[SIDE])
    for place in range(1, BOARD):
        sums = add_integers(sums, _row(policy, place, board[place ^ SIDE]))
    return sums


@inlined
def score(policy: Shorts, sums: Any, unmoved: Bytes, result: Bytes) -> float:
    """Return the score of a result, from the `sums` of the board on which nothing has moved."""
    changed = lanes_unequal(load(result, 0, BOARD), load(unmoved, 0, BOARD))
    while changed:
        for _ in range(4):  # Most plays change four places, so the branch is easy to predict.
            place: int = trailing_zeros(changed | _PADDING)
            changed &= changed - 1
            sums = add_integers(sums, _row(policy, place, result[place]))
            sums = subtract_integers(sums, _row(policy, place, unmoved[place]))
    signals = larger(sums, load(_FLOOR, 0, POLICY_WIDTH))
    bent = smaller(signals, load(_KNEE, 0, POLICY_WIDTH))
    weighted = high_products(bent, _row(policy, BOARD, 0))
    products = add_pair_products(zeros(_HALF_WIDTH), weighted, signals)
    products = add_pair_products(products, weighted, subtract_integers(signals, bent))
    found: float = total(signed_to_floats(products)) * np.float32(_UNIT)
    return found
