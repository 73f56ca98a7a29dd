"""Move generation.

Steps are tried from high points to low ones, which leaves few duplicates. Any legal play can be put
in that order, unless one step makes a step from a higher point legal. Only then is the higher step
tried after the lower one.

A board's sides are swapped first. The mover is then the second side, so each result is already seen
by the next player.
"""

from .board import highest, swap_sides
from .compiler import helper, inlined, pasted
from .layout import BOARD, Bytes, Rules, Workspace
from .vectors import lanes_unequal, load, store


@inlined
def _may_follow(rules: Rules, source: int, playable_before: int) -> int:
    """Return the points whose steps are tried after one from `source`."""
    return (2 << source) - 1 | (~playable_before if rules.order_matters() else 0)


@inlined
def is_listed(results: Bytes, first: int, end: int, board: Bytes) -> bool:
    wanted = load(board, 0, BOARD)
    new = True
    for other in range(first, end):
        new &= lanes_unequal(wanted, load(results, other * BOARD, BOARD)) != 0
    return not new


@inlined
def _is_new(results: Bytes, first: int, last: int) -> bool:
    """Return whether result `last` differs from all results from `first` up to it."""
    return not is_listed(results, first, last, results[last])


@inlined
def _drop_last_resorts(rules: Rules, start: Bytes, results: Bytes, count: int) -> int:
    """Remove the results that are last resorts, unless all are. Return how many are left."""
    kept = 0
    for play in range(count):
        if not rules.is_last_resort(start, results[play]):
            if kept != play:
                store(results, kept * BOARD, load(results, play * BOARD, BOARD))
            kept += 1
    return kept or count


@inlined
def _play_two_dice(
    work: Workspace, rules: Rules, high: int, low: int, open_points: int, results: Bytes
) -> int:
    start, halfway = work.path[0], work.path[1]
    for_high = rules.sources(start, start, high, open_points, False)
    for_low = rules.sources(start, start, low, open_points, False)
    orders = (high, low, for_high, for_low), (low, high, for_low, for_high)
    count = 0
    untried = for_high | for_low
    while untried:
        source = highest(untried)
        untried ^= 1 << source
        first = count  # In this order, only plays that start from one point can be equal.
        for die, other, allowed, others_allowed in orders:
            if not allowed >> source & 1:
                continue
            rules.step(start, source, die, halfway)
            seconds = rules.sources(start, halfway, other, open_points, False)
            seconds &= _may_follow(rules, source, others_allowed)
            while seconds:
                second = highest(seconds)
                seconds ^= 1 << second
                rules.step(halfway, second, other, results[count])
                if rules.may_end(results[count]):
                    count += _is_new(results, 0 if second > source else first, count)
    for die, _, untried, _ in orders:
        if count:
            break
        while untried:
            source = highest(untried)
            untried ^= 1 << source
            rules.step(start, source, die, results[count])
            count += rules.may_end(results[count])
    return count


@inlined
def _play_double(work: Workspace, rules: Rules, die: int, open_points: int, results: Bytes) -> int:
    path, playable, untried = work.path, work.playable, work.untried
    count = most_steps = depth = 0
    untried[0] = playable[0] = rules.sources(path[0], path[0], die, open_points, True)
    may_repeat = False
    while depth >= 0:
        if untried[depth] == 0:
            depth -= 1
            continue
        source = highest(untried[depth])
        untried[depth] ^= 1 << source
        steps = depth + 1
        rules.step(path[depth], source, die, path[steps])
        if steps >= most_steps and rules.may_end(path[steps]):
            most_steps, count = steps, count * (steps == most_steps)
            store(results, count * BOARD, load(path, steps * BOARD, BOARD))
            count += not may_repeat or _is_new(results, 0, count)
        if steps < 4:
            playable[steps] = rules.sources(path[0], path[steps], die, open_points, True)
            untried[steps] = playable[steps] & _may_follow(rules, source, playable[depth])
            may_repeat |= rules.order_matters() and untried[steps] >= 2 << source
            depth = steps
    return count


@helper
def write_results(
    work: Workspace, rules: Rules, board: Bytes, high: int, low: int, results: Bytes
) -> int:
    """Write each distinct result of a roll, seen by the next player, and return their number.

    The unmoved board, also seen by the next player, is left in `work.path[0]`.
    """
    start = work.path[0]
    swap_sides(board, start)
    open_points = rules.open_points(start)
    if high == low:
        count = _play_double(work, rules, high, open_points, results)
    else:
        count = _play_two_dice(work, rules, high, low, open_points, results)
    if count == 0:
        store(results, 0, load(start, 0, BOARD))
        return 1
    return _drop_last_resorts(rules, start, results, count) if rules.has_last_resorts() else count


@pasted
def list_results(work: Workspace, rules: Rules, board: Bytes, high: int, low: int) -> int:
    """Call `write_results` with `work.results` as the place to write."""
    return write_results(work, rules, board, high, low, work.results[:])
