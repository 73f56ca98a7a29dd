"""Move generation.

Steps are tried from high points to low ones only. Any legal play can be put in that order, and
it leaves few duplicates: none in a double, else only among plays that start from one point.

Boards are turned round first, so the mover is the second side and results need no more work.
"""

from .board import HOME, ON_BAR, POINTS, facing, highest, holding
from .compiler import helper, inlined
from .layout import BAR, BOARD, OFF, SIDE, Bytes, Workspace
from .vectors import lanes_above, lanes_unequal, load, store


@inlined
def _sources(board: Bytes, die: int, open_points: int) -> int:
    """The points from which the mover can play a die."""
    mine: int = lanes_above(load(board, SIDE, SIDE), 0) & ~1
    if mine & ON_BAR:
        return ON_BAR & open_points << die
    sources = mine & open_points << die
    if mine <= HOME:
        sources |= mine & 1 << min(die, highest(mine))
    return sources


@inlined
def _step(before: Bytes, source: int, die: int, after: Bytes) -> None:
    target = max(source - die, OFF)
    hit = before[BAR - target] if target != OFF else 0
    store(after, 0, load(before, 0, BOARD))
    after[SIDE + source] -= 1
    after[SIDE + target] += 1
    after[BAR - target] -= hit
    after[BAR] += hit


@inlined
def _is_new(results: Bytes, first: int, last: int) -> bool:
    """Whether result `last` differs from those from `first` on."""
    board = load(results, last * BOARD, BOARD)
    new = True
    for other in range(first, last):
        new &= lanes_unequal(board, load(results, other * BOARD, BOARD)) != 0
    return new


@inlined
def _play_two_dice(work: Workspace, high: int, low: int, open_points: int) -> int:
    start, halfway, results = work.path[0], work.path[1], work.results
    for_high, for_low = _sources(start, high, open_points), _sources(start, low, open_points)
    count = 0
    untried = for_high | for_low
    while untried:
        source = highest(untried)
        untried ^= 1 << source
        first = count
        for die, other, allowed in ((high, low, for_high), (low, high, for_low)):
            if not allowed >> source & 1:
                continue
            _step(start, source, die, halfway)
            seconds = _sources(halfway, other, open_points) & (2 << source) - 1
            while seconds:
                second = highest(seconds)
                seconds ^= 1 << second
                _step(halfway, second, other, results[count])
                count += _is_new(results, first, count)
    if count == 0:
        die, untried = (high, for_high) if for_high else (low, for_low)
        while untried:
            source = highest(untried)
            untried ^= 1 << source
            _step(start, source, die, results[count])
            count += 1
    return count


@inlined
def _play_double(work: Workspace, die: int, open_points: int) -> int:
    path, untried = work.path, work.untried
    count = most_steps = depth = 0
    untried[0] = _sources(path[0], die, open_points)
    while depth >= 0:
        if untried[depth] == 0:
            depth -= 1
            continue
        source = highest(untried[depth])
        untried[depth] ^= 1 << source
        steps = depth + 1
        _step(path[depth], source, die, path[steps])
        if steps > most_steps:
            most_steps, count = steps, 0
        if steps == most_steps:
            store(work.results, count * BOARD, load(path, steps * BOARD, BOARD))
            count += 1
        if steps < 4:
            depth = steps
            untried[depth] = _sources(path[depth], die, open_points) & (2 << source) - 1
    return count


@helper
def list_results(work: Workspace, board: Bytes, high: int, low: int) -> int:
    """Put each distinct result of a roll in `work.results`, seen by the next player; count them.

    The board itself, seen by that player too, is left in `work.path[0]`.
    """
    start = work.path[0]
    store(start, 0, load(board, SIDE, SIDE))
    store(start, SIDE, load(board, 0, SIDE))
    open_points = POINTS & ~facing(holding(start, 2))
    if high == low:
        count = _play_double(work, high, open_points)
    else:
        count = _play_two_dice(work, high, low, open_points)
    if count == 0:
        store(work.results, 0, load(start, 0, BOARD))
    return max(count, 1)
