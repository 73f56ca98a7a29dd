"""Finding the best play at 2 plies, while dropping each as soon as a few rolls show it beaten.

All start from their value at 1 ply. Each heat searches a few more of the opponent's rolls, and
supposes that the other rolls will move much as those have.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .kernels.layout import BOARD, ROLL_CHANCES, ROLLS, Bytes

if TYPE_CHECKING:
    from .search import Search


class _Heat(NamedTuple):
    """After so many rolls, a play is out if it trails by the `gap` and so many `spreads` more."""

    rolls: int
    gap: float  # as a share of the stake
    spreads: float  # of how differently from the leader it has moved


_FIRST_GAP = 0.045
_HEATS = (_Heat(5, 0.006, 0.8), _Heat(11, 0.002, 0.4), _Heat(len(ROLLS), 0, 0))
_WITH_A_CUBE = 1.7  # the gaps are so much wider, for a double to come magnifies differences
_TRUST = 0.6  # from 0, if some rolls said nothing of the others, to 1
# Each stretch of this order has every number about as often.
_ORDER = (61, 52, 43, 64, 31, 53, 21, 65, 42, 51, 63, 41, 32, 62, 54, 66, 55, 44, 33, 22, 11)
_PLACES = np.array([ROLLS.tolist().index([*divmod(roll, 10)]) for roll in _ORDER])


def run_heats(search: "Search", results: Bytes, stake: float) -> tuple[int, float]:
    """Which of some unfinished results is best for the mover, and about what it is worth."""
    theirs, first_gap = search.turned(), _FIRST_GAP * stake
    if search.payoffs.cube_columns:  # 1 ply cannot see the double that may follow the reply
        stake, first_gap = _WITH_A_CUBE * stake, np.inf
    replies, prospects = theirs.replies(results)
    first = search.equities(results, theirs.average(prospects))
    before = theirs.equities(replies, prospects).reshape(len(results), -1)
    replies = replies.reshape(len(results), -1, BOARD)
    prospects = prospects.reshape(*replies.shape[:2], -1)
    left, done = np.flatnonzero(first >= first.max() - first_gap), 0
    guesses, moves = first[left], np.zeros_like(before)
    for heat in _HEATS:
        if len(left) == 1:
            break
        rows, places = np.ix_(left, _PLACES[done : heat.rolls])
        boards, done = replies[rows, places].reshape(-1, BOARD), heat.rolls
        deeper = search.deepen(boards, prospects[rows, places].reshape(len(boards), -1), 1)
        prospects[rows, places] = deeper.reshape(len(left), -1, deeper.shape[1])
        moves[rows, places] = theirs.equities(boards, deeper).reshape(len(left), -1)
        moves[rows, places] -= before[rows, places]
        guesses = search.equities(
            results[left], theirs.average(prospects[left].reshape(-1, deeper.shape[1]))
        )
        if done < len(ROLLS):
            share = ROLL_CHANCES[_PLACES[:done]].sum()
            guesses = first[left] + (guesses - first[left]) / share**_TRUST
        apart = moves[left] - moves[left[guesses.argmax()]]
        spreads = np.sqrt((apart * apart).sum(axis=1) / done)
        kept = guesses >= guesses.max() - heat.gap * stake - heat.spreads * spreads
        left, guesses = left[kept], guesses[kept]
    return int(left[0]), float(guesses[0])
