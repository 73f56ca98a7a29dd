"""One game of the net against itself, recorded for training."""

import math

from .compiler import helper, kernel
from .layout import (
    BOARD,
    ENDINGS,
    OUTCOMES,
    Bytes,
    Doubles,
    Floats,
    Integers,
    Model,
    States,
    Workspace,
)
from .moves import list_results
from .search import judge_results
from .vectors import load, store

RANKED = 10  # The first RANKED results recorded for a turn are its best ones.


@helper
def _take_best(values: Doubles) -> int:
    """Return the index of the largest value, and strike that value out."""
    best = 0
    for at in range(len(values)):
        if values[at] > values[best]:
            best = at
    values[best] = -math.inf
    return best


@helper
def _take_any(values: Doubles, draw: int) -> int:
    """Return the index of a value that the random `draw` picks, and strike that value out."""
    at = draw % len(values)
    while values[at] == -math.inf:
        at = (at + 1) % len(values)
    values[at] = -math.inf
    return at


@kernel
def play_game(
    work: Workspace,
    model: Model,
    states: States,
    board: Bytes,
    dice: Integers,
    draws: Integers,
    random_turns: int,
    results: Bytes,
    chances: Floats,
    counts: Integers,
) -> int:
    """Play from `board` until the game or `dice` ends, and return the number of turns recorded.

    The first `random_turns` plays are picked by `draws` and are not recorded. For each later turn,
    `results` gets as many results as fit, `chances` gets the net's chances for them, and `counts`
    gets their number. The best results come first, in order. `draws` picks the others, because the
    policy net must see bad plays too.
    """
    turn = 0
    for roll in range(len(dice)):
        high, low = max(dice[roll, 0], dice[roll, 1]), min(dice[roll, 0], dice[roll, 1])
        count = list_results(work, model.rules, board, high, low)
        if roll < random_turns:
            result = work.results[draws[roll] % count]
            if model.rules.outcome(result) < 0:  # A game's last play is always recorded.
                store(board, 0, load(result, 0, BOARD))
                continue
        judge_results(work, model, states, work.results[:count])
        counts[turn] = min(count, results.shape[1])
        for place in range(counts[turn]):
            left = work.equities[:count]
            play = _take_best(left) if place < RANKED else _take_any(left, draws[roll] >> place)
            store(results[turn, place], 0, load(work.results, play * BOARD, BOARD))
            for outcome in range(OUTCOMES):
                chances[turn, place, outcome] = work.prospects[play, outcome]
        store(board, 0, load(results[turn, 0], 0, BOARD))
        turn += 1
        if model.rules.outcome(board) >= 0:
            break
    return turn


@kernel
def follow_returns(guesses: Floats, targets: Floats, lambdas: Doubles) -> None:
    """Turn each turn's one-ply chances in `targets` into its λ-return, with λ from `lambdas`.

    Each later turn adds the difference between its own target and the net's guess. If the one-ply
    chances are averages over all rolls, the luck of the dice that were thrown cancels.
    """
    for turn in range(len(targets) - 2, -1, -1):
        for outcome in range(OUTCOMES):
            mirror = (outcome + ENDINGS) % OUTCOMES
            td_error = targets[turn + 1, mirror] - guesses[turn + 1, mirror]
            targets[turn, outcome] += lambdas[turn] * td_error
