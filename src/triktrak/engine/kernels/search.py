"""Choosing plays at 0 plies. `states` and prospects are those of the player who is on roll next."""

import numpy as np

from .bearoff_tables import are_both_home, consult_tables
from .compiler import kernel, pasted
from .cube import add_cube, decided
from .layout import (
    BOARD,
    OUTCOMES,
    POINT_NUMBERS,
    SIDE,
    Bytes,
    Doubles,
    Floats,
    Integers,
    Model,
    Rules,
    States,
    Workspace,
)
from .moves import list_results
from .network import run_net
from .vectors import load, multiply, store, to_floats, total

_SETTLED = 2e-4  # An equity this near the likeliest outcome's points is taken to equal them.
_QUARTERS_TO_GO = np.ceil(POINT_NUMBERS / 6)
_TIE_BREAK = 2.0**-22
RACE, CONTACT, OVER = range(3)


@kernel
def mark_phases(rules: Rules, boards: Bytes, phases: Bytes) -> None:
    for row in range(len(boards)):
        is_over = rules.outcome(boards[row]) >= 0
        phases[row] = OVER if is_over else CONTACT if rules.in_contact(boards[row]) else RACE


@kernel
def evaluate_boards(
    work: Workspace, model: Model, states: States, boards: Bytes, prospects: Floats
) -> None:
    """Write each board's prospects, from the tables where they apply, and else from the net."""
    all_tabled = len(model.tables.all_off) > 0
    for row in range(len(boards)):
        all_tabled = all_tabled and are_both_home(boards[row])
    if not all_tabled:
        run_net(work, model, boards, prospects)
    for row in range(len(boards)):
        consult_tables(model.tables, model.rules, boards[row], prospects[row])
        if len(states) > 1:
            add_cube(work, model, states, boards[row], prospects[row])


@kernel
def write_equities(states: States, results: Bytes, prospects: Floats, equities: Doubles) -> int:
    """Write each result's equity for the mover, and return the index of the best result.

    Two tiny terms break ties. Where the score is settled, the play that brings checkers home and
    off wins. Where the opponent will cash after any play, the best cubeless play wins.
    """
    points, best = states[0].points, 0
    for play in range(len(results)):
        equity, likeliest = 0.0, 0
        for outcome in range(OUTCOMES):
            equity -= prospects[play, outcome] * points[outcome]
            if prospects[play, outcome] > prospects[play, likeliest]:
                likeliest = outcome
        if abs(equity + points[likeliest]) < _SETTLED:
            mover = to_floats(load(results, play * BOARD + SIDE, SIDE))
            quarters = total(multiply(mover, load(_QUARTERS_TO_GO, 0, SIDE)))
            equity = -points[likeliest] - _TIE_BREAK * quarters
        if len(states) > 1:
            cubeful = -decided(states, prospects[play], 0)
            equity = equity if abs(cubeful - equity) < _SETTLED else cubeful + _TIE_BREAK * equity
        equities[play] = equity
        if equities[play] > equities[best]:
            best = play
    return best


@pasted
def judge_results(work: Workspace, model: Model, states: States, results: Bytes) -> int:
    """Write some results' prospects and equities to the workspace, and return the best index."""
    evaluate_boards(work, model, states, results, work.prospects[:])
    return write_equities(states, results, work.prospects[:], work.equities[:])


@kernel
def play_best(
    works: Workspace, model: Model, states: States, boards: Bytes, rolls: Integers
) -> int:
    """Replace each board by the best result of its roll, and return the last roll's result count.

    All results of the last roll stay in the workspace. `works` is an array of one workspace,
    because an array is passed some microseconds faster than a record.
    """
    work, count = works[0], 0
    for row in range(len(boards)):
        count = list_results(work, model.rules, boards[row], rolls[row, 0], rolls[row, 1])
        best = judge_results(work, model, states, work.results[:count])
        store(boards, row * BOARD, load(work.results, best * BOARD, BOARD))
    return count


@kernel
def play_at_random(
    work: Workspace, rules: Rules, boards: Bytes, rolls: Integers, draws: Integers
) -> None:
    """Replace each board by the result of its roll that a large random number picks."""
    for row in range(len(boards)):
        count = list_results(work, rules, boards[row], rolls[row, 0], rolls[row, 1])
        store(boards, row * BOARD, load(work.results, draws[row] % count * BOARD, BOARD))
