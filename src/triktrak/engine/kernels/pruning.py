"""Finding the best play by forward pruning: a play is dropped once a few rolls show it beaten.

The search runs in *stages*:

1. Stage 0 finds the opponent's reply to every roll after each play, which values the play one ply
   less deep than is wanted.
2. Each later stage searches the replies to a few more rolls in full.
3. The change in those rolls is extrapolated to the others, to estimate each play's equity.
4. Plays that trail the leader by too much are dropped. The search ends when one play is left, or
   when every roll has been searched.

At 2 plies `prune_plays` does all of this, and any number of threads may run it on one SHARED
record. Each thread claims boards from that record, and computes the same estimates in its own LOCAL
record. No thread depends on another: if a claimed board is not finished soon, the waiting thread
searches it too and writes the same numbers. A deeper search fills the SHARED record from Python,
and calls `end_stage`.
"""

import math
from typing import Any

import numpy as np

from .compiler import helper, inlined, kernel
from .cube import back_up
from .layout import (
    BOARD,
    PROSPECTS,
    ROLL_CHANCES,
    ROLLS,
    Model,
    States,
    Workspace,
)
from .replies import find_replies
from .search import write_equities
from .vectors import fetch_and_add, lanes_unequal, load, store

MOST_PLAYS = 8
_ROLLS = len(ROLLS)
_REPLIES = MOST_PLAYS * _ROLLS

# After each stage, SEARCHED rolls have been searched. A play is then dropped if it trails the
# leader by more than a margin. The margin is _GAPS of the stake, plus _SPREADS times the root mean
# square of the differences between its shifts and the leader's.
SEARCHED = np.array([0, 2, 5, 8, 11, 15, _ROLLS])
_GAPS = np.array([0.028, 0.004, 0.002, 0.0016, 0.0008, 0.0003, 0])
_SPREADS = np.array([0, 1.2, 0.35, 0.25, 0.15, 0.13, 0])
_WITH_A_CUBE = 1.5  # The gaps are this much wider, because a cube magnifies differences.
# Rolls are searched in this order, in which each stage has every number about equally often.
_ORDER = (61, 52, 43, 64, 31, 53, 21, 65, 42, 51, 63, 41, 32, 62, 54, 66, 55, 44, 33, 22, 11)
_PLACES = np.array([ROLLS.tolist().index([*divmod(roll, 10)]) for roll in _ORDER])
_SHARES = np.array([ROLL_CHANCES[_PLACES[:rolls]].sum() for rolls in SEARCHED[1:-1]])
# After each stage, an estimate extrapolates the shifts of the rolls searched so far. It is also
# damped toward the value two plies less deep, because values swing between odd and even depths.
_CORRELATION = 0.75  # 0 if the searched rolls say nothing about the others, and 1 if they say all
EXTRAPOLATION = np.array([1, *_SHARES**-_CORRELATION, 1])
_DAMPING = 0.22 * np.array([1, *(1 - _SHARES), 0])
_FINISHED = 1 << 32  # This is added to a finished board's mark. Lower bits count its claims.
_MOST_POLLS = 50_000  # So many reads of a mark take about as long as searching two boards.

Shared = Any  # a record of SHARED
Local = Any  # a record of LOCAL

SHARED = np.dtype(
    [
        ("plays", np.uint8, (MOST_PLAYS, BOARD)),
        ("equities", np.float64, MOST_PLAYS),  # of the plays, as they were ranked
        ("replies", np.uint8, (MOST_PLAYS, _ROLLS, BOARD)),
        ("shallow", np.float32, (MOST_PLAYS, _ROLLS, PROSPECTS)),  # each reply's, after stage 0
        ("deep", np.float32, (_REPLIES, PROSPECTS)),  # each reply's, after its full search
        ("marks", np.int64, _REPLIES + MOST_PLAYS),  # one for each reply, then for each play
    ]
)
LOCAL = np.dtype(
    [
        ("answers", np.uint8, (1, _ROLLS, BOARD)),  # the mover's best plays after one reply
        ("prospects", np.float32, (1, _ROLLS, PROSPECTS)),
        ("average", np.float32, (1, PROSPECTS)),
        ("due", np.int64, _REPLIES),  # the boards that this stage searches, as indexes of `marks`
        # The index of the equal reply that is searched for this one, or -1 if the game is over.
        ("searched_as", np.int64, (MOST_PLAYS, _ROLLS)),
        ("first", np.float64, MOST_PLAYS),  # each play's equity after stage 0
        ("estimates", np.float64, MOST_PLAYS),  # of equities; minus infinity once dropped
        ("before", np.float64, (MOST_PLAYS, _ROLLS)),  # each reply's equity before its search
        ("shifts", np.float64, (MOST_PLAYS, _ROLLS)),  # how far the search has changed that equity
    ]
)


@helper
def _list_due(model: Model, shared: Shared, local: Local, plays: int, stage: int) -> int:
    """Fill `local.due`, and return its length. A board that two rolls leave is listed once."""
    due = 0
    for play in range(plays):
        if not stage:
            local.due[due], due = _REPLIES + play, due + 1
        elif local.estimates[play] > -math.inf:
            replies = shared.replies[play]
            for turn in range(SEARCHED[stage - 1], SEARCHED[stage]):
                roll, same = _PLACES[turn], 0
                reply = load(replies, roll * BOARD, BOARD)
                while lanes_unequal(reply, load(replies, _PLACES[same] * BOARD, BOARD)):
                    same += 1
                is_over = model.rules.outcome(replies[roll]) >= 0
                local.searched_as[play, roll] = -1 if is_over else play * _ROLLS + _PLACES[same]
                if same == turn and not is_over:
                    local.due[due], due = play * _ROLLS + roll, due + 1
    return due


@inlined
def _is_finished_soon(shared: Shared, at: int) -> bool:
    polls = 0
    while polls < _MOST_POLLS and fetch_and_add(shared.marks, at, 0) < _FINISHED:
        polls += 1
    return polls < _MOST_POLLS


@helper
def search_stage(
    works: Workspace,
    model: Model,
    mine: States,
    theirs: States,
    plays: int,
    stage: int,
    shared: Shared,
    local: Local,
) -> None:
    """Search the boards of a stage, except those that another thread finishes."""
    due = _list_due(model, shared, local, plays, stage)
    for turn in range(2 * due):
        at = local.due[turn % due]
        if fetch_and_add(shared.marks, at, 1) if turn < due else _is_finished_soon(shared, at):
            continue
        if stage:
            play, roll = divmod(at, _ROLLS)
            board = shared.replies[play][roll : roll + 1]
            found = local.answers[:], local.prospects[:]
            find_replies(works, model, theirs, board, *found)
            back_up(theirs, local.prospects[0], shared.deep[at : at + 1])
        else:
            row = slice(at - _REPLIES, at - _REPLIES + 1)
            found = shared.replies[row], shared.shallow[row]
            find_replies(works, model, mine, shared.plays[row], *found)
        fetch_and_add(shared.marks, at, _FINISHED)


@inlined
def average_so_far(mine: States, shared: Shared, local: Local, play: int, stage: int) -> None:
    """Write the best known prospects of a play's replies, and their average, to `local`."""
    known = local.prospects[0]
    for turn in range(_ROLLS):
        roll = _PLACES[turn]
        same = local.searched_as[play, roll] if turn < SEARCHED[stage] else -1
        best_known = shared.shallow[play, roll] if same < 0 else shared.deep[same]
        store(known, roll * PROSPECTS, load(best_known, 0, PROSPECTS))
    back_up(mine, known, local.average[:])


@inlined
def _estimate(
    mine: States, theirs: States, shared: Shared, local: Local, play: int, stage: int
) -> None:
    """Estimate a play's equity from the rolls searched so far, and write it to `local`."""
    average_so_far(mine, shared, local, play, stage)
    shifts = local.shifts[play]
    write_equities(
        mine, shared.replies[play], local.prospects[0], shifts if stage else local.before[play]
    )
    write_equities(theirs, shared.plays[play : play + 1], local.average[:], local.estimates[play:])
    if not stage:
        local.first[play] = local.estimates[play]
    first = local.first[play]
    local.estimates[play] += (local.estimates[play] - first) * (EXTRAPOLATION[stage] - 1)
    local.estimates[play] += (shared.equities[play] - first) * _DAMPING[stage]
    for roll in range(_ROLLS if stage else 0):
        shifts[roll] -= local.before[play, roll]


@inlined
def _drop_beaten_plays(local: Local, plays: int, stage: int, gap: float) -> tuple[int, int]:
    """Drop the plays that trail too far, and return the leader and the number of plays left."""
    leader = left = 0
    for play in range(plays):
        if local.estimates[play] > local.estimates[leader]:
            leader = play
    for play in range(plays):
        squares = 0.0
        for turn in range(SEARCHED[stage]):
            apart = local.shifts[play, _PLACES[turn]] - local.shifts[leader, _PLACES[turn]]
            squares += apart * apart / SEARCHED[stage]
        if local.estimates[play] >= local.estimates[leader] - gap - _SPREADS[stage] * math.sqrt(
            squares
        ):
            left += 1
        else:
            local.estimates[play] = -math.inf
    return leader, left


@helper
def _rank_plays(
    mine: States, theirs: States, stake: float, plays: int, stage: int, shared: Shared, local: Local
) -> tuple[int, int]:
    """Estimate the plays after a stage, and return the leader and the number of plays left."""
    for play in range(plays):
        if local.estimates[play] > -math.inf:
            _estimate(mine, theirs, shared, local, play, stage)
    gap = _GAPS[stage] * stake
    if len(mine) > 1:  # Stage 0 cannot see a double after the reply, so it drops no play.
        gap = _WITH_A_CUBE * gap if stage else math.inf
    return _drop_beaten_plays(local, plays, stage, gap)


@kernel
def end_stage(
    model: Model,
    mine: States,
    theirs: States,
    stake: float,
    plays: int,
    stage: int,
    shared_array: Shared,
    local_array: Local,
) -> tuple[int, int]:
    """Return the leader, and how many replies in `due` the next stage needs, or -1 at the end."""
    leader, left = _rank_plays(mine, theirs, stake, plays, stage, shared_array[0], local_array[0])
    if left == 1 or stage + 1 == len(SEARCHED):
        return leader, -1
    return leader, _list_due(model, shared_array[0], local_array[0], plays, stage + 1)


@kernel
def prune_plays(
    works: Workspace,
    model: Model,
    mine: States,
    theirs: States,
    stake: float,
    plays: int,
    shared_array: Shared,
    local_array: Local,
) -> tuple[int, float]:
    """Return the index of the best of the first `plays` shared boards, and its estimated equity.

    No play may end the game. `shared_array` and `local_array` each hold one record, which must be
    all zeros except for the plays and their equities.
    """
    shared, local, leader = shared_array[0], local_array[0], 0
    for stage in range(len(SEARCHED)):
        search_stage(works, model, mine, theirs, plays, stage, shared, local)
        leader, left = _rank_plays(mine, theirs, stake, plays, stage, shared, local)
        if left == 1:
            break
    return leader, local.estimates[leader]
