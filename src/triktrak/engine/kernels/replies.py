"""The best reply to every roll, made cheap by a scout: a tiny net that shortlists the replies.

`scout[place, count]` is what so many checkers on a place of the board add to its one hidden layer,
and `scout[BOARD, 0]` holds its output weights. A score is the logarithm of the odds of being best.
"""

import math
from typing import Any

from .compiler import helper, inlined, kernel, pasted
from .endings import are_both_home
from .layout import (
    BOARD,
    CODES,
    ROLLS,
    SCOUT_WIDTH,
    SHORTLIST,
    SIDE,
    Brain,
    Bytes,
    Floats,
    States,
    Workspace,
)
from .moves import list_results
from .network import activated
from .search import judge_results
from .vectors import (
    add,
    lanes_unequal,
    load,
    multiply,
    store,
    subtract,
    total,
    trailing_zeros,
)


@helper
def take_best(values: Floats) -> int:
    """The place of the largest value, which is then struck out."""
    best = 0
    for at in range(len(values)):
        if values[at] > values[best]:
            best = at
    values[best] = -math.inf
    return best


@inlined
def _row(place: int, count: int) -> int:
    return (place * CODES + count) * SCOUT_WIDTH


@inlined
def unmoved_sums(scout: Floats, board: Bytes) -> Any:
    """The scout's hidden layer if the player on roll moves nothing."""
    sums = load(scout, _row(0, board[SIDE]), SCOUT_WIDTH)
    for place in range(1, BOARD):
        sums = add(sums, load(scout, _row(place, board[place ^ SIDE]), SCOUT_WIDTH))
    return sums


@inlined
def shortlist_results(
    work: Workspace, scout: Floats, unmoved: Any, margin: float, count: int, shortlist: Bytes
) -> int:
    """Copy the scout's favourites among the workspace's `count` results, and say how many."""
    top = -math.inf
    for play in range(count):
        sums = unmoved
        changed = lanes_unequal(load(work.results, play * BOARD, BOARD), load(work.path, 0, BOARD))
        while changed:
            place = trailing_zeros(changed)
            changed &= changed - 1
            sums = add(sums, load(scout, _row(place, work.results[play, place]), SCOUT_WIDTH))
            sums = subtract(sums, load(scout, _row(place, work.path[0, place]), SCOUT_WIDTH))
        sums = activated(sums, 0.0, True)
        score = total(multiply(sums, load(scout, _row(BOARD, 0), SCOUT_WIDTH)))
        work.equities[play], top = score, max(top, score)
    near = 0
    for play in range(count):
        near += work.equities[play] >= top - margin
    listed = max(min(near, SHORTLIST), 1)
    for place in range(listed):
        play = take_best(work.equities[:count])
        store(shortlist, place * BOARD, load(work.results, play * BOARD, BOARD))
    return listed


@pasted
def _shortlist_replies(
    work: Workspace, brain: Brain, states: States, scout: Floats, margin: float, board: Bytes
) -> int:
    """Fill `work.shortlist` roll by roll, and return its length."""
    listed, is_tabled, unmoved = 0, are_both_home(board), unmoved_sums(scout, board)
    for roll in range(len(ROLLS)):
        count = list_results(work, brain.rules, board, ROLLS[roll, 0], ROLLS[roll, 1])
        if is_tabled:  # then every reply is cheap to judge, and none is missed
            best = judge_results(work, brain, states, work.results[:count])
            store(work.shortlist, listed * BOARD, load(work.results, best * BOARD, BOARD))
            listed += 1
        else:
            rest = work.shortlist[listed:]
            listed += shortlist_results(work, scout, unmoved, margin, count, rest)
        work.shortlist_ends[roll] = listed
    return listed


@kernel
def scouted_replies(
    works: Workspace,
    brain: Brain,
    states: States,
    scout: Floats,
    margin: float,
    boards: Bytes,
    results: Bytes,
    prospects: Floats,
) -> None:
    """For each unfinished board and each of ROLLS, write the best result and its prospects.

    The net judges only the few replies that the scout scores within `margin` of its favourite.
    """
    work = works[0]
    for row in range(len(boards)):
        listed = _shortlist_replies(work, brain, states, scout, margin, boards[row])
        judge_results(work, brain, states, work.shortlist[:listed])
        first = 0
        for roll in range(len(ROLLS)):
            best = first + take_best(work.equities[first : work.shortlist_ends[roll]])
            first = work.shortlist_ends[roll]
            store(results[row, roll], 0, load(work.shortlist, best * BOARD, BOARD))
            for column in range(prospects.shape[2]):
                prospects[row, roll, column] = work.prospects[best, column]
