"""Finding the best reply to every roll, from a shortlist by the policy net.

1. All replies to all rolls are listed, and the policy net puts each roll's list in order.
2. The main net judges the top few replies of each list. This is one *round*.
3. The equity that a round gains over the earlier best replies shows how wrong the policy net is on
   this board. If the gain is large, another round reaches further down the lists.

The last round judges every reply.
"""

import math

import numpy as np

from .bearoff_tables import are_both_home
from .compiler import helper, inlined, kernel
from .hard import is_hard
from .layout import (
    BOARD,
    MAX_PLAYS,
    PROSPECTS,
    ROLL_CHANCES,
    ROLLS,
    Bytes,
    Floats,
    Model,
    States,
    Workspace,
)
from .moves import write_results
from .policy import hidden_sums, score
from .search import judge_results
from .vectors import lanes_unequal, load, store

_ROLLS = len(ROLLS)

# A key's high bits hold the policy net's score in steps of 1/_STEPS, and its low bits hold the
# reply's place in its list.
_STEPS, _PLACE_BITS = 256, 12
_TOP = 2**31 - 1

# A round judges the replies within _MARGINS of the policy net's favourite, but at least _LEAST and
# at most _MOST for each roll. A _LEAST of 1.3 means 2 for three rolls in ten, and 1 for the others.
# Another round follows if this one has gained more than _ENOUGH equity, on average over the rolls.
# The first row of each table is for ordinary boards. The second is for hard boards, where the
# policy net is often both sure and wrong.
_MARGINS = np.array([[1.4, 2.3, 4.5, 0], [1.0, 2.2, 4.5, 0]])
_LEAST = np.array([[1, 1, 3, MAX_PLAYS], [1.3, 2, 5, MAX_PLAYS]])
_MOST = np.array([[3, 6, 12, MAX_PLAYS], [3, 5, 12, MAX_PLAYS]])
_ENOUGH = np.array([[0.008, 0.008, 0.004], [0.004, 0.002, 0.002]])
_LAST_ROUND = _ENOUGH.shape[1]
DONE = -1

_KEY_MARGINS = (_MARGINS * _STEPS).astype(np.int64) << _PLACE_BITS
_LEAST_BY_ROLL = (_LEAST[..., None] + np.arange(_ROLLS) * 8 % _ROLLS / _ROLLS).astype(np.int64)
_ROOM_A_ROLL = MAX_PLAYS // _ROLLS


@inlined
def _next_key(work: Workspace, roll: int, last: int) -> int:
    """Return the largest of a roll's keys below `last`."""
    listed, key = work.lists[roll], np.int32(-_TOP)
    for each in work.keys[listed.start : listed.start + listed.count]:
        key = max(key, each if each < np.int32(last) else np.int32(-_TOP))
    return int(key)


@helper
def list_replies(work: Workspace, model: Model, board: Bytes, hard: int, uses_policy: bool) -> None:
    """Fill in the workspace's `replies`, their `keys`, and each roll's record in `lists`."""
    start = 0
    for roll in range(_ROLLS):
        listed, replies = work.lists[roll], work.replies[start:]
        count = write_results(work, model.rules, board, ROLLS[roll, 0], ROLLS[roll, 1], replies)
        listed.start, listed.count = start, count
        start += count
    if not uses_policy:
        return
    policy = model.policies[min(hard, len(model.policies) - 1)]
    sums = hidden_sums(policy, board)
    for roll in range(_ROLLS):
        listed, top = work.lists[roll], -_TOP
        for place in range(listed.count):
            found = score(policy, sums, work.path[0], work.replies[listed.start + place])
            work.keys[listed.start + place] = key = int(found * _STEPS) << _PLACE_BITS | place
            top = max(top, key)
        listed.top = top


@inlined
def policy_applies(model: Model, board: Bytes) -> bool:
    """In a bear-off the tables judge every reply cheaply, so no shortlist is needed."""
    return len(model.policies) > 0 and not are_both_home(board)


@inlined
def first_round(work: Workspace, uses_policy: bool) -> int:
    """Mark all the listed replies as unjudged, and return the round to begin with."""
    for roll in range(_ROLLS):
        listed = work.lists[roll]
        listed.judged, listed.equity, listed.next = 0, -math.inf, listed.top
    return 0 if uses_policy else _LAST_ROUND


@inlined
def _add_result(work: Workspace, reply: int, count: int, may_repeat: bool) -> int:
    """Find a reply among the first `count` results or put it after them, and return its row."""
    board, row = load(work.replies, reply * BOARD, BOARD), count
    store(work.results, count * BOARD, board)
    work.origins[count] = reply
    for other in range(count if may_repeat else 0):
        row = row if lanes_unequal(board, load(work.results, other * BOARD, BOARD)) else other
    return row


@helper
def draw_shortlist(work: Workspace, hard: int, round_: int, uses_policy: bool) -> int:
    """Put a round's replies in `work.results`, and return their number.

    `work.drawn` gets their rows, roll by roll. A board that two rolls leave is judged once, except
    in the last round, whose lists are too long to compare.
    """
    drawn = count = 0
    for roll in range(_ROLLS):
        listed = work.lists[roll]
        most = min(listed.count, _MOST[hard, round_], listed.judged + _ROOM_A_ROLL)
        while listed.judged < most and (
            listed.judged < _LEAST_BY_ROLL[hard, round_, roll]
            or listed.next >= listed.top - _KEY_MARGINS[hard, round_]
        ):
            place = listed.next & (1 << _PLACE_BITS) - 1 if uses_policy else listed.judged
            row = _add_result(work, listed.start + place, count, round_ < _LAST_ROUND)
            work.drawn[drawn], count = row, count + (row == count)
            drawn, listed.judged = drawn + 1, listed.judged + 1
            if uses_policy:
                listed.next = _next_key(work, roll, listed.next)
        listed.drawn_end = drawn
    return count


@inlined
def _keep_the_best(work: Workspace) -> float:
    """Note each roll's best reply so far, and return what the round has gained."""
    start, gain = 0, 0.0
    for roll in range(_ROLLS):
        listed = work.lists[roll]
        if listed.drawn_end > start:
            best = first = work.drawn[start]
            for row in work.drawn[start + 1 : listed.drawn_end]:
                best = row if work.equities[row] > work.equities[best] else best
            if work.equities[best] > listed.equity:
                before = listed.equity if listed.equity > -math.inf else work.equities[first]
                gain += ROLL_CHANCES[roll] * (work.equities[best] - before)
                listed.equity = work.equities[best]
                store(work.best_replies, roll * BOARD, load(work.results, best * BOARD, BOARD))
                prospects = load(work.prospects, best * PROSPECTS, PROSPECTS)
                store(work.best_prospects, roll * PROSPECTS, prospects)
        start = listed.drawn_end
    return gain


@inlined
def next_round(work: Workspace, hard: int, round_: int, count: int) -> int:
    """Keep the best of a round's `count` judged replies. Return the next round, or DONE."""
    gain = _keep_the_best(work)
    if not count or (round_ < _LAST_ROUND and gain <= _ENOUGH[hard, round_]):
        return DONE
    return min(round_ + 1, _LAST_ROUND)


@inlined
def write_best(work: Workspace, results: Bytes, prospects: Floats) -> None:
    for roll in range(_ROLLS):
        store(results[roll], 0, load(work.best_replies, roll * BOARD, BOARD))
        for column in range(prospects.shape[1]):
            prospects[roll, column] = work.best_prospects[roll, column]


@kernel
def find_replies(
    works: Workspace, model: Model, states: States, boards: Bytes, results: Bytes, prospects: Floats
) -> None:
    """For each unfinished board and each of ROLLS, write the best result and its prospects."""
    work = works[0]
    for row in range(len(boards)):
        uses_policy, hard = policy_applies(model, boards[row]), int(is_hard(boards[row]))
        list_replies(work, model, boards[row], hard, uses_policy)
        round_ = first_round(work, uses_policy)
        while round_ != DONE:
            count = draw_shortlist(work, hard, round_, uses_policy)
            judge_results(work, model, states, work.results[:count])
            round_ = next_round(work, hard, round_, count)
        write_best(work, results[row], prospects[row])
