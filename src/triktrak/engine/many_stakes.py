"""Searching one board at many stakes together, with the answers that `Search` gives at each."""

from collections.abc import Sequence

import numpy as np

from ..rules.stakes import Stakes
from .boards import are_over, distinct
from .kernels.layout import (
    BOARD,
    OUTCOMES,
    PROSPECTS,
    ROLLS,
    Bytes,
    Floats,
    Integers,
    aligned_zeros,
    scratch,
)
from .kernels.many_stakes import KNOWN, StateLists, back_up_each, find_replies_at_each
from .match_table import payoffs_at
from .payoffs import Payoffs
from .search import Search


def prospects_at_each(
    search: Search, boards: Bytes, stakes: Sequence[Stakes], plies: int
) -> list[Floats]:
    """Return the prospects of one unfinished board at each of the stakes."""
    if not (plies and stakes) or search.can_solve(boards)[0]:
        return [search.under(each).prospects(boards, plies)[0] for each in stakes]
    mine, theirs = zip(*(payoffs_at(search.rules, each) for each in stakes), strict=True)
    which = np.arange(len(stakes), dtype=np.int64)
    rows = boards.repeat(len(stakes), axis=0)
    found = _look_ahead(search, _state_lists(mine), _state_lists(theirs), rows, which, plies)
    return [row[: OUTCOMES + each.cube_columns] for row, each in zip(found, mine, strict=True)]


def _state_lists(payoffs: Sequence[Payoffs]) -> StateLists:
    starts = np.cumsum([0, *(len(each.states) for each in payoffs)], dtype=np.int64)
    return StateLists(np.concatenate([each.states for each in payoffs]), starts)


def _look_ahead(
    search: Search, mine: StateLists, theirs: StateLists, boards: Bytes, which: Integers, plies: int
) -> Floats:
    results = np.empty((len(boards), len(ROLLS), BOARD), np.uint8)
    after = np.empty((len(boards), len(ROLLS), PROSPECTS), np.float32)
    model, known = search.model_for(boards), aligned_zeros(KNOWN.itemsize).view(KNOWN)
    find_replies_at_each(scratch.works, model, theirs, known, boards, which, results, after)
    replies = results.reshape(-1, BOARD)
    if plies > 1 and len(going_on := np.flatnonzero(~are_over(search.rules, replies))):
        # Each pair of a board and stakes is searched once, in the order of the boards.
        unique, copies = distinct(replies[going_on])
        count, stakes = len(mine.starts), which.repeat(len(ROLLS))[going_on]
        pairs, copies = np.unique(copies * count + stakes, return_inverse=True)
        deeper = _look_ahead(search, theirs, mine, unique[pairs // count], pairs % count, plies - 1)
        after.reshape(-1, PROSPECTS)[going_on] = deeper[copies]
    prospects = np.empty((len(boards), PROSPECTS), np.float32)
    back_up_each(theirs, which, after, prospects)
    return prospects
