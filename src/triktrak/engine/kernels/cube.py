"""Cubeful equities, by Rick Janowski's model.

An equity is a blend of two bounds. With a dead cube nobody doubles. With a fully live cube the
chances change so smoothly that every double comes exactly at the opponent's take point.

`states` are the states that the cube can reach, as the player on roll sees them;
`engine/payoffs.py` lays them out. A board's *prospects* are its chances, followed by its equity in
each state if the player on roll does not double now.
"""

import numpy as np

from .bearoff_tables import short_bear_off
from .compiler import helper, inlined, kernel
from .layout import (
    ENDINGS,
    OUTCOMES,
    OWNED,
    POINT_NUMBERS,
    ROLL_CHANCES,
    ROLLS,
    SIDE,
    UNOWNED,
    Bytes,
    Floats,
    Model,
    Rules,
    States,
    Workspace,
)
from .vectors import load, multiply, to_floats, total

_ROLL_WAYS = np.rint(36 * ROLL_CHANCES)
_TINY = 1e-9
# This is the cube efficiency of a player who could double for free, but plays on past the cash
# point. With this value, such equities are on average the same at 0 plies and at 2.
_PLAYING_ON_EFFICIENCY = 0.87


@inlined
def _efficiency(rules: Rules, board: Bytes) -> float:
    """Return the cube efficiency: the share of a fully live cube's value that its owner gets."""
    if rules.in_contact(board):
        return 0.68
    pips: float = total(multiply(to_floats(load(board, 0, SIDE)), load(POINT_NUMBERS, 0, SIDE)))
    return min(max(0.55 + 0.00125 * pips, 0.6), 0.7)


@inlined
def _along(x: float, x0: float, y0: float, x1: float, y1: float) -> float:
    """Return the height at x of the line through two points."""
    return y0 + (y1 - y0) * (x - x0) / max(x1 - x0, _TINY)


@helper
def _mark_windows(work: Workspace, states: States, chances: Floats, win: float) -> None:
    """Write each state's average win and loss, and both players' take points."""
    for at in range(len(states) - 1, -1, -1):
        state, window = states[at], work.windows[at]
        won, lost = _TINY * state.points[0], _TINY * state.points[ENDINGS]
        lose = 0.0
        for ending in range(ENDINGS):
            won += chances[ending] * state.points[ending]
            lost += chances[ENDINGS + ending] * state.points[ENDINGS + ending]
            lose += chances[ENDINGS + ending]
        window.won = window.top = won / (win + _TINY)
        window.lost = window.bottom = lost / (lose + _TINY)
        window.low, window.high = 0, 1
        span = window.won - window.lost + state.cashed / 2  # used only for endless redoubles
        # Where a side's losses are mostly draws, it has no take point: it always takes.
        if state.mine:
            after = work.windows[state.mine]
            high = _along(state.cashed, after.bottom, after.low, after.won, 1.0)
            window.high = min((state.cashed - window.lost) / span if state.endless else high, 1)
            window.top = state.cashed if window.high < 1 else window.won
        if state.theirs:
            after = work.windows[state.theirs]
            low = _along(state.passed, after.lost, 0.0, after.top, after.high)
            window.low = max((state.passed / 2 - window.lost) / span if state.endless else low, 0)
            window.bottom = state.passed if window.low > 0 else window.lost


@helper
def add_cube(
    work: Workspace, model: Model, states: States, board: Bytes, prospects: Floats
) -> None:
    """Complete a board's prospects: compute its cubeful equities from its chances."""
    win = 0.0
    for ending in range(ENDINGS):
        win += prospects[ending]
    _mark_windows(work, states, prospects, win)
    tables, efficiency = model.tables, _efficiency(model.rules, board)
    row = short_bear_off(tables, board)
    if row >= 0:
        exact = tables.two_sided[divmod(row, len(tables.two_sided))]
        if states[0].endless:
            for at in range(len(states)):
                prospects[OUTCOMES + at] = states[at].cashed * exact[states[at].access]
            return
        # In a match, the cube is as efficient as the table shows it to be for money.
        perfect = min(2.5 * win - 1, 1) - max(2.5 * win - 1.5, -1)
        efficiency = min((exact[OWNED] - exact[UNOWNED]) / max(perfect, _TINY), 1)
    for at in range(len(states)):
        state, window = states[at], work.windows[at]
        dead = _along(win, 0.0, window.lost, 1.0, window.won)
        if win < window.low:
            live = _along(win, 0.0, window.lost, window.low, window.bottom)
        elif win > window.high:
            live = _along(win, window.high, window.top, 1.0, window.won)
        else:
            live = _along(win, window.low, window.bottom, window.high, window.top)
        blend = efficiency if row >= 0 else max(efficiency, state.least_efficiency)
        equity = dead + blend * (live - dead)
        if blend > efficiency:
            # A free double comes in time, but whoever plays on may fall well below the cash point.
            playing_on = dead + _PLAYING_ON_EFFICIENCY * (live - dead)
            if win > window.high:
                equity = max(playing_on, dead + blend * (window.top - dead))
            elif win < window.low:
                equity = min(playing_on, dead + blend * (window.bottom - dead))
        prospects[OUTCOMES + at] = min(max(equity, -state.cap), state.cap)


@inlined
def decided(states: States, prospects: Floats, at: int) -> float:
    """Return the equity in a state after the player on roll makes the right cube decision."""
    state = states[at]
    equity: float = prospects[OUTCOMES + at]
    if state.mine:
        growth = 2 if state.endless and at else 1  # The last states stand for all later ones.
        equity = max(equity, min(growth * prospects[OUTCOMES + state.mine], state.cashed))
    return equity


@kernel
def back_up(states: States, theirs: Floats, mine: Floats) -> None:
    """Average the next player's prospects over each board's ROLLS.

    `states` are those of the next player.
    """
    for row in range(len(mine)):
        for column in range(OUTCOMES + (len(states) if len(states) > 1 else 0)):
            at, mean = column - OUTCOMES, 0.0
            mirror = at + 1 if at & 1 else max(at - 1, 0)
            for roll in range(len(ROLLS)):
                reply = theirs[row * len(ROLLS) + roll]
                if at < 0:
                    mean += _ROLL_WAYS[roll] * reply[(column + ENDINGS) % OUTCOMES]
                else:
                    mean -= _ROLL_WAYS[roll] * decided(states, reply, mirror)
            mine[row, column] = mean / 36
