"""One game of the net against itself, recorded for training."""

from .compiler import kernel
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
from .replies import take_best
from .search import judge_results
from .vectors import load, store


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
    gets as many as it has room for, best first, `chances` the net's view of them, and `counts`
    how many there were.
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
            play = take_best(work.equities[:count])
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
