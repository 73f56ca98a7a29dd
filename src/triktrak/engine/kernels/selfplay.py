"""One game of the net against itself, recorded for training."""

import math

from .compiler import helper, kernel
from .layout import (
    BOARD,
    ENDINGS,
    OUTCOMES,
    Brain,
    Bytes,
    Doubles,
    Floats,
    Integers,
    States,
    Workspace,
)
from .moves import list_results
from .search import judge_results
from .vectors import load, store

RANKED = 10  # of the results that are recorded for a turn, so many are the best ones


@helper
def _take_best(values: Doubles) -> int:
    """The place of the largest value, which is then struck out."""
    best = 0
    for at in range(len(values)):
        if values[at] > values[best]:
            best = at
    values[best] = -math.inf
    return best


@helper
def _take_any(values: Doubles, draw: int) -> int:
    """The place of a value that a random number picks, which is then struck out."""
    at = draw % len(values)
    while values[at] == -math.inf:
        at = (at + 1) % len(values)
    values[at] = -math.inf
    return at


@kernel
def play_game(
    work: Workspace,
    brain: Brain,
    states: States,
    board: Bytes,
    dice: Integers,
    draws: Integers,
    random_turns: int,
    results: Bytes,
    chances: Floats,
    counts: Integers,
) -> int:
    """Play on from `board`, until the end or the last of `dice`; return the turns recorded.

    The first `random_turns` are picked by `draws` and not recorded. For each later turn, `results`
    gets as many as it has room for, `chances` the net's view of them, and `counts` how many there
    were. The best come first, in order. `draws` picks the others, for a scout must see bad plays.
    """
    turn = 0
    for roll in range(len(dice)):
        high, low = max(dice[roll, 0], dice[roll, 1]), min(dice[roll, 0], dice[roll, 1])
        count = list_results(work, brain.rules, board, high, low)
        if roll < random_turns:
            result = work.results[draws[roll] % count]
            if brain.rules.outcome(result) < 0:  # a game's last play is always recorded
                store(board, 0, load(result, 0, BOARD))
                continue
        judge_results(work, brain, states, work.results[:count])
        counts[turn] = min(count, results.shape[1])
        for place in range(counts[turn]):
            left = work.equities[:count]
            play = _take_best(left) if place < RANKED else _take_any(left, draws[roll] >> place)
            store(results[turn, place], 0, load(work.results, play * BOARD, BOARD))
            for outcome in range(OUTCOMES):
                chances[turn, place, outcome] = work.prospects[play, outcome]
        store(board, 0, load(results[turn, 0], 0, BOARD))
        turn += 1
        if brain.rules.outcome(board) >= 0:
            break
    return turn


@kernel
def follow_returns(guesses: Floats, targets: Floats, reaches: Doubles) -> None:
    """Turn each turn's one-ply chances in `targets` into its λ-return, with λ = its `reaches`.

    What later turns add is how far their own targets moved from the net's guess. So if the
    one-ply chances are averages over all rolls, the luck of the dice that were thrown cancels.
    """
    for turn in range(len(targets) - 2, -1, -1):
        for outcome in range(OUTCOMES):
            mirror = (outcome + ENDINGS) % OUTCOMES
            surprise = targets[turn + 1, mirror] - guesses[turn + 1, mirror]
            targets[turn, outcome] += reaches[turn] * surprise
