"""Setting up the heats for a play or for the cube. `kernels/heats.py` has the method."""

from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from .cores import with_help
from .kernels.cube_heats import run_cube_heats
from .kernels.heats import MOST_PLAYS, NOTES, SHEET, end_heat, run_heats
from .kernels.layout import BOARD, Bytes, Floats, scratch

if TYPE_CHECKING:
    from .search import Candidates, Search

PLIES = 2  # the least depth of heats, at which one kernel runs them all
_DEEP_GAPS = 0.6  # of those at 2 plies, for each further ply changes less
_ROLLS_A_HEAT = 3


def find_best(search: "Search", found: "Candidates", plays: int, plies: int) -> tuple[int, float]:
    """Which of the first so many results is the best, and about what it is worth."""
    search.check_cancel()
    sheets, stake = _sheets_of(found.results[:plays]), search.stake(found.chances[0])
    sheets["equities"][0, :plays] = found.equities[:plays]
    if plies > PLIES:
        return _find_deeply(search, sheets, plays, stake, plies)

    def run() -> tuple[int, float]:
        return run_heats(scratch.works, *search.judge, stake, plays, sheets, np.zeros(1, NOTES))

    return with_help(run, min(search.threads, MOST_PLAYS))  # a heat has too few boards for more


def weigh_cube(search: "Search", board: Bytes) -> Floats:
    """A board's prospects, close enough to give the cube action of 2 plies."""
    search.check_cancel()
    sheets = _sheets_of(board[None])

    def run() -> Floats:
        prospects = search.blank()
        run_cube_heats(scratch.works, *search.judge, sheets, np.zeros(1, NOTES), prospects)
        return prospects

    return with_help(run, min(search.threads, _ROLLS_A_HEAT))


def _sheets_of(boards: Bytes) -> np.ndarray:
    sheets = np.zeros(1, SHEET)
    sheets["plays"][0, : len(boards)] = boards
    return sheets


def _find_deeply(
    search: "Search", sheets: np.ndarray, plays: int, stake: float, plies: int
) -> tuple[int, float]:
    sheet, notes = sheets[0], np.zeros(1, NOTES)
    replies, prospects = search.turned().replies(sheet["plays"][:plays])
    search.deepen(replies, prospects, plies - 2)
    columns = prospects.shape[1]
    sheet["replies"][:plays] = replies.reshape(plays, -1, BOARD)
    sheet["shallow"][:plays, :, :columns] = prospects.reshape(plays, -1, columns)
    for heat in count():
        leader, due = end_heat(*search.judge, _DEEP_GAPS * stake, plays, heat, sheets, notes)
        if due < 0:
            break
        rows = notes["due"][0, :due]
        sheet["deep"][rows, :columns] = search.deepen(replies[rows], prospects[rows], plies - 1)
    return leader, float(notes["guesses"][0, leader])
