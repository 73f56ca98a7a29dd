"""Choosing plays. `states` and prospects are for the player on roll after the play."""

import numpy as np

from .compiler import kernel, pasted
from .cube import add_cube, decided
from .endings import are_both_home, consult_tables
from .layout import (
    BOARD,
    OUTCOMES,
    POINT_NUMBERS,
    SIDE,
    Brain,
    Bytes,
    Doubles,
    Floats,
    Integers,
    Rules,
    States,
    Workspace,
)
from .moves import list_results
from .network import run_net
from .vectors import load, multiply, store, to_floats, total

_SETTLED = 2e-4  # an equity this near the likeliest outcome's is that one, and the rest is noise
_QUARTERS_TO_GO = np.ceil(POINT_NUMBERS / 6)
_HAIR = 2.0**-22
RACE, CONTACT, OVER = range(3)


@kernel
def survey(rules: Rules, boards: Bytes, phases: Bytes) -> None:
    for row in range(len(boards)):
        is_over = rules.outcome(boards[row]) >= 0
        phases[row] = OVER if is_over else CONTACT if rules.in_contact(boards[row]) else RACE


@kernel
def appraise(
    work: Workspace, brain: Brain, states: States, boards: Bytes, prospects: Floats
) -> None:
    """Write each board's prospects: from the tables where they reach, and else from the net."""
    all_tabled = len(brain.endings.all_off) > 0
    for row in range(len(boards)):
        all_tabled = all_tabled and are_both_home(boards[row])
    if not all_tabled:
        run_net(work, brain, boards, prospects)
    for row in range(len(boards)):
        consult_tables(brain.endings, brain.rules, boards[row], prospects[row])
        if len(states) > 1:
            add_cube(work, brain, states, boards[row], prospects[row])


@kernel
def weigh(states: States, results: Bytes, prospects: Floats, equities: Doubles) -> int:
    """Write each result's equity for the mover, and return the best one.

    Where the score is settled, a hair decides for the play that brings checkers home and off.
    Where the opponent will cash whatever is played, it decides for the best play without a cube.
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
            equity = -points[likeliest] - _HAIR * quarters
        if len(states) > 1:
            cubeful = -decided(states, prospects[play], 0)
            equity = equity if abs(cubeful - equity) < _SETTLED else cubeful + _HAIR * equity
        equities[play] = equity
        if equities[play] > equities[best]:
            best = play
    return best


@pasted
def judge_results(work: Workspace, brain: Brain, states: States, results: Bytes) -> int:
    """Fill in the workspace's prospects and equities for some results, and return the best one."""
    appraise(work, brain, states, results, work.prospects[:])
    return weigh(states, results, work.prospects[:], work.equities[:])


@kernel
def play_best(
    works: Workspace, brain: Brain, states: States, boards: Bytes, rolls: Integers
) -> int:
    """Replace each board by the best result of its roll.

    All results of the last roll stay in the workspace; their count is returned.
    `works` is an array of one workspace, which Numba takes microseconds faster than a record.
    """
    work, count = works[0], 0
    for row in range(len(boards)):
        count = list_results(work, brain.rules, boards[row], rolls[row, 0], rolls[row, 1])
        best = judge_results(work, brain, states, work.results[:count])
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
