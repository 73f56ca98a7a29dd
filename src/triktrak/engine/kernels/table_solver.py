"""Computing the bear-off tables, from the lowest rank up."""

from .bearoff_tables import rank
from .compiler import helper, kernel
from .layout import (
    CENTRED,
    CUBELESS,
    OWNED,
    ROLL_CHANCES,
    ROLLS,
    SIDE,
    UNOWNED,
    Bytes,
    Doubles,
    Floats,
    Integers,
    Rules,
    Workspace,
)
from .moves import list_results


@kernel
def list_successors(
    work: Workspace,
    rules: Rules,
    boards: Bytes,
    lowest: int,
    top: int,
    ranks: Integers,
    ends: Integers,
) -> None:
    """Write the ranks of the results of each board and roll, and where each roll's list ends."""
    end = 0
    for row in range(len(boards)):
        for roll in range(len(ROLLS)):
            count = list_results(work, rules, boards[row], ROLLS[roll, 0], ROLLS[roll, 1])
            for play in range(count):
                ranks[end] = rank(work.results[play, SIDE:], lowest, top)
                end += 1
            ends[row * len(ROLLS) + roll] = end


@kernel
def solve_one_side(
    first: int, ranks: Integers, ends: Integers, means: Doubles, going_on: Floats
) -> None:
    """Fill a one-sided table from rank `first`, playing for the fewest rolls on average."""
    at = 0
    for lot in range(len(ends)):
        row, roll = first + lot // len(ROLLS), lot % len(ROLLS)
        best = ranks[at]
        while at < ends[lot]:
            best = ranks[at] if means[ranks[at]] < means[best] else best
            at += 1
        means[row] += ROLL_CHANCES[roll] * (1 + means[best])
        going_on[row, 0] = 1
        for rolls in range(1, going_on.shape[1]):
            going_on[row, rolls] += ROLL_CHANCES[roll] * going_on[best, rolls - 1]


@helper
def _solve_pair(
    mine: int, theirs: int, ranks: Integers, ends: Integers, equities: Floats, decided: Floats
) -> None:
    at = ends[mine * len(ROLLS) - 1]
    for roll in range(len(ROLLS)):
        cubeless = centred = owned = unowned = 1.0
        while at < ends[mine * len(ROLLS) + roll]:
            cubeless = min(cubeless, decided[theirs, ranks[at], CUBELESS])
            centred = min(centred, decided[theirs, ranks[at], CENTRED])
            owned = min(owned, decided[theirs, ranks[at], UNOWNED])
            unowned = min(unowned, decided[theirs, ranks[at], OWNED])
            at += 1
        for cube, theirs_then in enumerate((cubeless, centred, owned, unowned)):
            equities[mine, theirs, cube] -= ROLL_CHANCES[roll] * theirs_then
    doubled = min(2 * equities[mine, theirs, UNOWNED], 1)
    for cube in range(4):
        held = equities[mine, theirs, cube]
        decided[mine, theirs, cube] = max(held, doubled) if CENTRED <= cube <= OWNED else held


@kernel
def solve_both_sides(ranks: Integers, ends: Integers, equities: Floats, decided: Floats) -> None:
    """Write each pair's `equities` without a double now, and `decided` after the cube decision.

    `decided` must hold -1 where the opponent has rank 0, and so has won.
    """
    for larger in range(1, len(equities)):
        for smaller in range(1, larger):
            _solve_pair(larger, smaller, ranks, ends, equities, decided)
        for smaller in range(1, larger + 1):
            _solve_pair(smaller, larger, ranks, ends, equities, decided)
