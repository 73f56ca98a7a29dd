"""Judging and ranking arrays of boards, shared among threads."""

from collections.abc import Sequence

import numpy as np

from ..parallel.cores import share
from ..rules.errors import IllegalPlayError, InvalidOptionError
from ..rules.roll import Roll
from .batches import Evaluations, Rankings
from .boards import are_over, outcome_points, turned_chances
from .conversions import equities_of
from .counts import to_counts, whole_numbers
from .kernels.layout import BOARD, OUTCOMES, Bytes, Integers
from .search import Candidates, Search

_BOARDS_A_JOB = 1024  # It is fixed, so that the results cannot depend on the number of threads.


def evaluate_all(search: Search, boards: Bytes, plies: int, threads: int) -> Evaluations:
    equities, chances = np.empty(len(boards)), np.empty((len(boards), OUTCOMES), np.float32)
    firsts = range(0, len(boards), _BOARDS_A_JOB)
    worker = search.single_threaded() if firsts[1:] else search

    def judge(first: int) -> None:
        worker.check_cancel()
        rows = slice(first, first + _BOARDS_A_JOB)
        prospects = worker.prospects(boards[rows], plies)
        equities[rows], chances[rows] = equities_of(worker, prospects), prospects[:, :OUTCOMES]

    share(judge, firsts, threads)
    return Evaluations(equities, chances, outcome_points(search.rules))


def rank_all(search: Search, boards: Bytes, rolls: object, plies: int, threads: int) -> Rankings:
    dice = _read_rolls(rolls, len(boards))
    if len(over := np.flatnonzero(are_over(search.rules, boards))):
        raise IllegalPlayError("in_row", row=int(over[0]), reason=IllegalPlayError("game_over"))
    worker, found = search.single_threaded() if len(boards) > 1 else search, dict[int, Candidates]()

    def rank(row: int) -> None:
        worker.check_cancel()
        found[row] = worker.rank(boards[row], dice[row], plies)

    # At 0 plies most of the time is spent in Python, so threads would only wait for the GIL.
    share(rank, range(len(boards)), threads if plies else 1)
    parts = [found[row] for row in range(len(boards))]
    none = Candidates(
        np.empty((0, BOARD), np.uint8),
        search.empty_prospects(0),
        np.empty(0),
        np.empty(0, np.int64),
    )
    results, theirs, equities, depths = map(np.concatenate, zip(none, *parts, strict=True))
    return Rankings(
        np.cumsum([0, *(len(part.results) for part in parts)]),
        to_counts(search.rules, results).copy(),
        Evaluations(equities, turned_chances(theirs), outcome_points(search.rules)),
        depths,
    )


def _read_rolls(rolls: object, count: int) -> Integers:
    """Return `count` rolls as an array, each with its higher die first."""
    if isinstance(rolls, Roll):
        rolls = rolls.high, rolls.low
    elif isinstance(rolls, Sequence):
        rolls = [(each.high, each.low) if isinstance(each, Roll) else each for each in rolls]
    dice = whole_numbers("rolls", rolls, (count, 2), stretch=True)
    if len(bad := np.flatnonzero(((dice < 1) | (dice > 6)).any(axis=1))):
        reason = InvalidOptionError("bad_dice", dice=str(dice[bad[0]].tolist()))
        raise InvalidOptionError("in_row", row=int(bad[0]), reason=reason)
    return np.ascontiguousarray(np.sort(dice)[:, ::-1], np.int64)
