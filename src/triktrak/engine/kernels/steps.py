"""Many turns at once, each made a die at a time. Only steps that lead to a legal play are offered.

As in `moves.py`, the mover is the second side of each board.
"""

from typing import NamedTuple

from .board import highest, swap_sides
from .compiler import helper, inlined, kernel
from .layout import BAR, BOARD, Bytes, Integers, Rules, Workspace
from .moves import is_listed, list_results
from .vectors import bit_count, load, store, trailing_zeros

FACES = 6
PASS = FACES * BAR  # any other action is FACES * (source - 1) + die - 1
ACTIONS = PASS + 1


class Turns(NamedTuple):
    """The turn in progress in each game, a row for each. A finished game has a roll of 0."""

    starts: Bytes
    boards: Bytes
    rolls: Integers
    dice: Bytes  # how often each number is still to be played
    offered: Integers  # for each number, the points from which it may be played next


@inlined
def _is_faultless(rules: Rules, start: Bytes, board: Bytes) -> bool:
    is_last_resort = rules.has_last_resorts() and rules.is_last_resort(start, board)
    return rules.may_end(board) and not is_last_resort


@inlined
def _can_finish(
    work: Workspace, rules: Rules, start: Bytes, die: int, steps: int, double: bool, listed: int
) -> bool:
    """Return whether up to `steps` more steps lead from `work.path[1]` to a legal result.

    If `listed` is not 0, the legal results are the first `listed` of `work.results`. Otherwise this
    looks for a play that uses all the steps and breaks no rule. Such a play is legal whatever else
    could be played, and usually the first play tried is one.
    """
    path, untried, open_points = work.path[1:], work.untried, rules.open_points(start)
    depth = 0
    while True:
        board = path[depth]
        if listed:
            if is_listed(work.results, 0, listed, board):
                return True
        elif depth == steps and _is_faultless(rules, start, board):
            return True
        untried[depth] = (
            rules.sources(start, board, die, open_points, double) if depth < steps else 0
        )
        while untried[depth] == 0:
            depth -= 1
            if depth < 0:
                return False
        source = highest(untried[depth])
        untried[depth] ^= 1 << source
        rules.step(path[depth], source, die, path[depth + 1])
        depth += 1


@helper
def _offer_steps(work: Workspace, rules: Rules, turns: Turns, row: int) -> bool:
    """Fill in a game's `offered` steps, and return whether it has any."""
    start, board, dice = turns.starts[row], turns.boards[row], turns.dice[row]
    high, low = turns.rolls[row, 0], turns.rolls[row, 1]
    left = listed = any_source = 0
    for face in range(FACES):
        left += dice[face]
    for die in range(1, FACES + 1):
        sources = 0
        if dice[die - 1]:
            sources = rules.sources(start, board, die, rules.open_points(start), high == low)
        untried = sources
        while untried:
            source = highest(untried)
            rules.step(board, source, die, work.path[1])
            if _can_finish(work, rules, start, high + low - die, left - 1, high == low, listed):
                untried ^= 1 << source
            elif listed:
                untried, sources = untried ^ 1 << source, sources ^ 1 << source
            else:
                swap_sides(start, work.path[1])
                listed = list_results(work, rules, work.path[1], high, low)
        turns.offered[row, die - 1] = sources
        any_source |= sources
    return any_source != 0


@kernel
def begin_turns(
    work: Workspace, rules: Rules, turns: Turns, rows: Integers, rolls: Integers
) -> None:
    """Begin a turn in each of some games, in which the board's first side plays a roll."""
    for at in range(len(rows)):
        row, high, low = rows[at], rolls[at, 0], rolls[at, 1]
        swap_sides(turns.boards[row], turns.starts[row])
        store(turns.boards[row], 0, load(turns.starts[row], 0, BOARD))
        turns.rolls[row, 0], turns.rolls[row, 1] = high, low
        for die in range(1, FACES + 1):
            turns.dice[row, die - 1] = ((die == high) + (die == low)) << (high == low)
        _offer_steps(work, rules, turns, row)


@inlined
def _count_steps(turns: Turns, row: int) -> int:
    count = 0
    for face in range(FACES):
        count += bit_count(turns.offered[row, face])
    return count


@kernel
def take_steps(
    work: Workspace, rules: Rules, turns: Turns, actions: Integers, have_ended: Bytes
) -> int:
    """Take an action in each game, and return -1.

    If any action is illegal, take none and return its row.
    """
    for row in range(len(actions)):
        if actions[row] == PASS:
            if _count_steps(turns, row):
                return row
        elif not turns.offered[row, actions[row] % FACES] >> actions[row] // FACES + 1 & 1:
            return row
    for row in range(len(actions)):
        have_ended[row] = 1
        if actions[row] != PASS:
            source, face = actions[row] // FACES + 1, actions[row] % FACES
            rules.step(turns.boards[row], source, face + 1, work.path[0])
            store(turns.boards[row], 0, load(work.path[0], 0, BOARD))
            turns.dice[row, face] -= 1
            have_ended[row] = not _offer_steps(work, rules, turns, row)
    return -1


@kernel
def read_outcomes(rules: Rules, boards: Bytes, rows: Integers, outcomes: Integers) -> None:
    for at in range(len(rows)):
        outcomes[at] = rules.outcome(boards[rows[at]])


@kernel
def mark_actions(turns: Turns, masks: Bytes) -> None:
    """Set each game's legal actions to 1 in `masks`, which must hold zeros."""
    for row in range(len(masks)):
        masks[row, PASS] = turns.rolls[row, 0] != 0 and _count_steps(turns, row) == 0
        for face in range(FACES):
            sources = turns.offered[row, face]
            while sources:
                masks[row, FACES * (trailing_zeros(sources) - 1) + face] = 1
                sources &= sources - 1


@kernel
def pick_actions(turns: Turns, draws: Integers) -> None:
    """Replace each random number of 32 bits by the legal action that it picks."""
    for row in range(len(draws)):
        skipped = draws[row] * _count_steps(turns, row) >> 32
        draws[row] = PASS
        for face in range(FACES):
            sources = turns.offered[row, face]
            if skipped < bit_count(sources):
                for _ in range(skipped):
                    sources &= sources - 1
                draws[row] = FACES * (trailing_zeros(sources) - 1) + face
                break
            skipped -= bit_count(sources)
