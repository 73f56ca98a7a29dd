"""Finding the best play, while dropping each as soon as a few rolls show it beaten.

All plays start from their value one ply less deep. Each *heat* searches a few more of the
opponent's rolls, and supposes that the other rolls will move much as those have.

At 2 plies one kernel does all of it, and any number of threads may run that on one *sheet*. They
share out its boards, and each draws the same conclusions in its own *notes*. None depends on
another: if a board that was claimed is not finished soon, it searches that too, and writes the
same numbers. A deeper search fills the sheet itself, and calls `end_heat`.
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
    Brain,
    States,
    Workspace,
)
from .replies import find_replies
from .search import weigh
from .vectors import fetch_and_add, lanes_unequal, load, store

MOST_PLAYS = 8
_ROLLS = len(ROLLS)
_REPLIES = MOST_PLAYS * _ROLLS

# After so many rolls, a play is out if it trails by a gap, as a share of the stake, and by so many
# spreads more, of how differently from the leader it has moved.
SEARCHED = np.array([0, 2, 5, 8, 11, 15, _ROLLS])
_GAPS = np.array([0.028, 0.004, 0.002, 0.0016, 0.0008, 0.0003, 0])
_SPREADS = np.array([0, 1.2, 0.35, 0.25, 0.15, 0.13, 0])
_WITH_A_CUBE = 1.5  # the gaps are so much wider, for a double to come magnifies differences
# Each stretch of this order has every number about as often.
_ORDER = (61, 52, 43, 64, 31, 53, 21, 65, 42, 51, 63, 41, 32, 62, 54, 66, 55, 44, 33, 22, 11)
_PLACES = np.array([ROLLS.tolist().index([*divmod(roll, 10)]) for roll in _ORDER])
_SHARES = np.array([ROLL_CHANCES[_PLACES[:rolls]].sum() for rolls in SEARCHED[1:-1]])
# After each heat, a guess stretches what the rolls searched so far have moved. It also draws back
# toward the value two plies less deep, for values swing between odd and even depths.
_TRUST = 0.75  # from 0, if some rolls said nothing of the others, to 1
STRETCH = np.array([1, *_SHARES**-_TRUST, 1])
_DRAW_BACK = 0.22 * np.array([1, *(1 - _SHARES), 0])
_FINISHED = 1 << 32  # a board's mark counts its claims below this
_PATIENCE = 50_000  # looks at a mark, which take about as long as the search of two boards

Sheet = Any  # a record of SHEET
Notes = Any  # and one of NOTES

SHEET = np.dtype(
    [
        ("plays", np.uint8, (MOST_PLAYS, BOARD)),
        ("equities", np.float64, MOST_PLAYS),  # of the plays, as they were ranked
        ("replies", np.uint8, (MOST_PLAYS, _ROLLS, BOARD)),
        ("shallow", np.float32, (MOST_PLAYS, _ROLLS, PROSPECTS)),  # of replies, before their search
        ("deep", np.float32, (_REPLIES, PROSPECTS)),  # and after it
        ("marks", np.int64, _REPLIES + MOST_PLAYS),  # of the replies, and then of the plays
    ]
)
NOTES = np.dtype(
    [
        ("answers", np.uint8, (1, _ROLLS, BOARD)),  # to one reply
        ("prospects", np.float32, (1, _ROLLS, PROSPECTS)),
        ("average", np.float32, (1, PROSPECTS)),
        ("due", np.int64, _REPLIES),  # the marks of the boards that this heat searches
        ("twins", np.int64, (MOST_PLAYS, _ROLLS)),  # the reply that is searched for this one, or -1
        ("first", np.float64, MOST_PLAYS),  # each play's equity before the heats
        ("guesses", np.float64, MOST_PLAYS),  # at its equity; minus infinity once it is out
        ("before", np.float64, (MOST_PLAYS, _ROLLS)),  # each reply's equity before its search
        ("moves", np.float64, (MOST_PLAYS, _ROLLS)),  # and how far its search has moved that
    ]
)


@helper
def _list_due(brain: Brain, sheet: Sheet, notes: Notes, plays: int, heat: int) -> int:
    """Fill `notes.due`, and return its length. A board that two rolls leave is searched once."""
    due = 0
    for play in range(plays):
        if not heat:
            notes.due[due], due = _REPLIES + play, due + 1
        elif notes.guesses[play] > -math.inf:
            replies = sheet.replies[play]
            for turn in range(SEARCHED[heat - 1], SEARCHED[heat]):
                roll, twin = _PLACES[turn], 0
                reply = load(replies, roll * BOARD, BOARD)
                while lanes_unequal(reply, load(replies, _PLACES[twin] * BOARD, BOARD)):
                    twin += 1
                is_over = brain.rules.outcome(replies[roll]) >= 0
                notes.twins[play, roll] = -1 if is_over else play * _ROLLS + _PLACES[twin]
                if twin == turn and not is_over:
                    notes.due[due], due = play * _ROLLS + roll, due + 1
    return due


@inlined
def _is_finished_soon(sheet: Sheet, at: int) -> bool:
    looks = 0
    while looks < _PATIENCE and fetch_and_add(sheet.marks, at, 0) < _FINISHED:
        looks += 1
    return looks < _PATIENCE


@helper
def search_heat(
    works: Workspace,
    brain: Brain,
    mine: States,
    theirs: States,
    plays: int,
    heat: int,
    sheet: Sheet,
    notes: Notes,
) -> None:
    """Search the boards of a heat, but for those that another thread finishes."""
    due = _list_due(brain, sheet, notes, plays, heat)
    for turn in range(2 * due):
        at = notes.due[turn % due]
        if fetch_and_add(sheet.marks, at, 1) if turn < due else _is_finished_soon(sheet, at):
            continue
        if heat:
            play, roll = divmod(at, _ROLLS)
            board = sheet.replies[play][roll : roll + 1]
            found = notes.answers[:], notes.prospects[:]
            find_replies(works, brain, theirs, board, *found)
            back_up(theirs, notes.prospects[0], sheet.deep[at : at + 1])
        else:
            row = slice(at - _REPLIES, at - _REPLIES + 1)
            found = sheet.replies[row], sheet.shallow[row]
            find_replies(works, brain, mine, sheet.plays[row], *found)
        fetch_and_add(sheet.marks, at, _FINISHED)


@inlined
def average_so_far(mine: States, sheet: Sheet, notes: Notes, play: int, heat: int) -> None:
    """Note the best known prospects of a play's replies, and their average."""
    known = notes.prospects[0]
    for turn in range(_ROLLS):
        roll = _PLACES[turn]
        twin = notes.twins[play, roll] if turn < SEARCHED[heat] else -1
        best_known = sheet.shallow[play, roll] if twin < 0 else sheet.deep[twin]
        store(known, roll * PROSPECTS, load(best_known, 0, PROSPECTS))
    back_up(mine, known, notes.average[:])


@inlined
def _guess(mine: States, theirs: States, sheet: Sheet, notes: Notes, play: int, heat: int) -> None:
    """Note what the rolls searched so far say of a play."""
    average_so_far(mine, sheet, notes, play, heat)
    moves = notes.moves[play]
    weigh(mine, sheet.replies[play], notes.prospects[0], moves if heat else notes.before[play])
    weigh(theirs, sheet.plays[play : play + 1], notes.average[:], notes.guesses[play:])
    if not heat:
        notes.first[play] = notes.guesses[play]
    first = notes.first[play]
    notes.guesses[play] += (notes.guesses[play] - first) * (STRETCH[heat] - 1)
    notes.guesses[play] += (sheet.equities[play] - first) * _DRAW_BACK[heat]
    for roll in range(_ROLLS if heat else 0):
        moves[roll] -= notes.before[play, roll]


@inlined
def _drop_the_beaten(notes: Notes, plays: int, heat: int, gap: float) -> tuple[int, int]:
    """The leader, and how many plays are left."""
    leader = left = 0
    for play in range(plays):
        if notes.guesses[play] > notes.guesses[leader]:
            leader = play
    for play in range(plays):
        squares = 0.0
        for turn in range(SEARCHED[heat]):
            apart = notes.moves[play, _PLACES[turn]] - notes.moves[leader, _PLACES[turn]]
            squares += apart * apart / SEARCHED[heat]
        if notes.guesses[play] >= notes.guesses[leader] - gap - _SPREADS[heat] * math.sqrt(squares):
            left += 1
        else:
            notes.guesses[play] = -math.inf
    return leader, left


@helper
def _conclude(
    mine: States, theirs: States, stake: float, plays: int, heat: int, sheet: Sheet, notes: Notes
) -> tuple[int, int]:
    """The leader after a heat, and how many plays are left."""
    for play in range(plays):
        if notes.guesses[play] > -math.inf:
            _guess(mine, theirs, sheet, notes, play, heat)
    gap = _GAPS[heat] * stake
    if len(mine) > 1:  # one ply less cannot see the double that may follow the reply
        gap = _WITH_A_CUBE * gap if heat else math.inf
    return _drop_the_beaten(notes, plays, heat, gap)


@kernel
def end_heat(
    brain: Brain,
    mine: States,
    theirs: States,
    stake: float,
    plays: int,
    heat: int,
    sheets: Sheet,
    notebook: Notes,
) -> tuple[int, int]:
    """The leader, and how many replies in the notes' `due` the next heat needs; -1 at the end."""
    leader, left = _conclude(mine, theirs, stake, plays, heat, sheets[0], notebook[0])
    if left == 1 or heat + 1 == len(SEARCHED):
        return leader, -1
    return leader, _list_due(brain, sheets[0], notebook[0], plays, heat + 1)


@kernel
def run_heats(
    works: Workspace,
    brain: Brain,
    mine: States,
    theirs: States,
    stake: float,
    plays: int,
    sheets: Sheet,
    notebook: Notes,
) -> tuple[int, float]:
    """Which of the sheet's first `plays` is best for the mover, and about what it is worth.

    No play may end the game. `sheets` and `notebook` each hold one record, otherwise all zeros.
    """
    sheet, notes, leader = sheets[0], notebook[0], 0
    for heat in range(len(SEARCHED)):
        search_heat(works, brain, mine, theirs, plays, heat, sheet, notes)
        leader, left = _conclude(mine, theirs, stake, plays, heat, sheet, notes)
        if left == 1:
            break
    return leader, notes.guesses[leader]
