"""One game of the net against itself, recorded for training."""

import math

from .board import is_over
from .compiler import inlined, kernel
from .layout import BOARD, ENDINGS, OUTCOMES, Bytes, Floats, Integers, Workspace
from .search import average_replies, judge_plays
from .vectors import load, store

_ALSO_RANS = 5  # the last rival is drawn from this many plays after the best ones


@inlined
def _take_best(equities: Floats) -> int:
    best = 0
    for play in range(len(equities)):
        if equities[play] > equities[best]:
            best = play
    equities[best] = -math.inf
    return best


@kernel
def play_game(
    work: Workspace,
    weights: Floats,
    widths: Integers,
    points: Floats,
    board: Bytes,
    dice: Integers,
    draws: Floats,
    random_turns: int,
    boards: Bytes,
    guesses: Floats,
    labels: Floats,
) -> int:
    """Play on from `board`, until the end or the last of `dice`; return the turns recorded.

    The first `random_turns` are played at random and not recorded. For each later turn,
    `boards[turn]` gets the result that was played and then its rivals, if it has room for any,
    and `guesses[turn]` the net's chances after the play. With rivals, `labels[turn]` gets the
    chances of each, one ply deeper. `draws` are uniform in [0, 1), one for each roll.
    """
    group = boards.shape[1]
    turn = 0
    for roll in range(len(dice)):
        high, low = max(dice[roll, 0], dice[roll, 1]), min(dice[roll, 0], dice[roll, 1])
        count, play = judge_plays(work, weights, widths, points, board, high, low)
        if roll < random_turns:
            store(board, 0, load(work.results, int(draws[roll] * count) % count * BOARD, BOARD))
            continue
        store(board, 0, load(work.results, play * BOARD, BOARD))
        for outcome in range(OUTCOMES):
            guesses[turn, outcome] = work.chances[play, outcome]
        for member in range(group):
            if member < count:
                passed_over = 0
                if member == group - 1 and member > 0:
                    passed_over = int(draws[roll] * min(count - member, _ALSO_RANS))
                for _ in range(passed_over + 1):
                    play = _take_best(work.equities[:count])
            store(boards[turn, member], 0, load(work.results, play * BOARD, BOARD))
            for outcome in range(OUTCOMES):
                labels[turn, member, outcome] = work.chances[play, outcome]
        for member in range(group if group > 1 else 0):
            if member >= count:
                for outcome in range(OUTCOMES):
                    labels[turn, member, outcome] = labels[turn, count - 1, outcome]
            elif not is_over(boards[turn, member]):
                result, label = boards[turn, member], labels[turn, member]
                average_replies(work, weights, widths, points, result, label)
        turn += 1
        if is_over(board):
            break
    return turn


@kernel
def follow_returns(guesses: Floats, targets: Floats, reach: float) -> None:
    """Turn each turn's one-ply chances in `targets` into its λ-return, with λ = `reach`.

    What later turns add is how far their own targets moved from the net's guess. So if the
    one-ply chances are exact averages, the luck of the dice that were thrown cancels.
    """
    for turn in range(len(targets) - 2, -1, -1):
        for outcome in range(OUTCOMES):
            mirror = (outcome + ENDINGS) % OUTCOMES
            surprise = targets[turn + 1, mirror] - guesses[turn + 1, mirror]
            targets[turn, outcome] += reach * surprise
