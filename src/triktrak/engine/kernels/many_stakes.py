"""Finding the replies to boards at many stakes, with the work that they have in common done once.

A board's lists of replies and the chances after each reply do not depend on the stakes. Which
replies are judged, and which is the best, do. Those steps are taken for each row as in
`replies.py`, so its results are the same to the last bit.
"""

from typing import Any, NamedTuple

import numpy as np

from .compiler import helper, kernel, pasted
from .cube import add_cube, back_up
from .hard import is_hard
from .layout import (
    BOARD,
    MAX_PLAYS,
    MAX_REPLIES,
    OUTCOMES,
    Bytes,
    Floats,
    Integers,
    Model,
    States,
    Workspace,
)
from .replies import (
    DONE,
    draw_shortlist,
    first_round,
    list_replies,
    next_round,
    policy_applies,
    write_best,
)
from .search import evaluate_boards, write_equities
from .vectors import lanes_unequal, load, store

Known = Any  # a record of KNOWN

# The chances after those of a board's replies that have been evaluated.
KNOWN = np.dtype(
    [
        ("boards", np.uint8, (MAX_PLAYS, BOARD)),  # the replies that are being evaluated
        ("origins", np.int32, MAX_PLAYS),  # their rows among all the replies
        ("chances", np.float32, (MAX_REPLIES, OUTCOMES)),
        ("marks", np.int32, MAX_REPLIES),  # for which board each row of chances was written
    ]
)


class StateLists(NamedTuple):
    """The states of the cube at each of several stakes, end to end."""

    states: States
    starts: Integers  # of each list, and then the total length


@pasted
def _states_at(lists: StateLists, which: int) -> States:
    return lists.states[lists.starts[which] : lists.starts[which + 1]]


@helper
def _judge(
    work: Workspace, model: Model, states: States, known: Known, mark: int, count: int
) -> None:
    """Do what `judge_results` does, but evaluate only the replies that lack this `mark`."""
    new = 0
    for row in range(count):
        if known.marks[work.origins[row]] != mark:
            store(known.boards, new * BOARD, load(work.results, row * BOARD, BOARD))
            known.origins[new], new = work.origins[row], new + 1
    evaluate_boards(work, model, states[:1], known.boards[:new], work.prospects[:])
    for row in range(new):
        known.marks[known.origins[row]] = mark
        store(known.chances[known.origins[row]], 0, load(work.prospects[row], 0, OUTCOMES))
    for row in range(count):
        store(work.prospects[row], 0, load(known.chances[work.origins[row]], 0, OUTCOMES))
        if len(states) > 1:
            add_cube(work, model, states, work.results[row], work.prospects[row])
    write_equities(states, work.results[:count], work.prospects[:], work.equities[:])


@kernel
def find_replies_at_each(
    works: Workspace,
    model: Model,
    lists: StateLists,
    knowns: Known,
    boards: Bytes,
    which: Integers,
    results: Bytes,
    prospects: Floats,
) -> None:
    """Do what `find_replies` does, for each board at the stakes that `which` gives it.

    Equal boards share their work if they are neighbours. `knowns` is one record of zeros.
    """
    work, mark = works[0], 0
    for row in range(len(boards)):
        board, states = boards[row], _states_at(lists, which[row])
        uses_policy, hard = policy_applies(model, board), int(is_hard(board))
        if not row or lanes_unequal(load(board, 0, BOARD), load(boards[row - 1], 0, BOARD)):
            list_replies(work, model, board, hard, uses_policy)
            mark = row + 1
        round_ = first_round(work, uses_policy)
        while round_ != DONE:
            count = draw_shortlist(work, hard, round_, uses_policy)
            _judge(work, model, states, knowns[0], mark, count)
            round_ = next_round(work, hard, round_, count)
        write_best(work, results[row], prospects[row])


@kernel
def back_up_each(lists: StateLists, which: Integers, theirs: Floats, mine: Floats) -> None:
    """Do what `back_up` does, for each board at the stakes that `which` gives it."""
    for row in range(len(mine)):
        back_up(_states_at(lists, which[row]), theirs[row], mine[row : row + 1])
