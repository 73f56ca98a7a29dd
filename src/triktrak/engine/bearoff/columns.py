"""Which states of the cube a bear-off is solved for, and what they pay to each player."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..boards import turned_chances
from ..kernels.layout import Floats, Integers
from ..payoffs import Payoffs


class Terms(NamedTuple):
    """What each column means to one player. The last fields are as in the kernel's `Player`."""

    points: Floats  # for each outcome
    doubled: Integers
    growth: Floats
    cashed: Floats
    states: Integers  # the states that the cube can reach, in this player's numbering


class Columns(NamedTuple):
    """Column 0 is the game without a cube. The others are the states that doubles can lead to."""

    mine: Terms
    theirs: Terms
    of_states: Integers  # the column of each of a player's `states`


@lru_cache(maxsize=1024)
def columns_of(payoffs: Payoffs) -> Columns:
    """Return the columns for a player who is on roll with these payoffs."""
    states = payoffs.states
    reached = {0} if payoffs.cube_columns else set()
    for _ in states:
        reached |= {int(states[name][at]) for at in reached for name in ("mine", "theirs")}
    # Once the cube is dead, it does not matter who owns it.
    is_dead = (states["mine"] == 0) & (states["theirs"] == 0)
    twins = {at: at - 1 for at in reached if at % 2 == 0 and at - 1 in reached}
    twins = {at: twin for at, twin in twins.items() if is_dead[at] and is_dead[twin]}
    solved = sorted(reached - twins.keys())
    column = {at: 1 + solved.index(twins.get(at, at)) for at in sorted(reached)}
    own = states[[0, *solved]]
    points = own["points"].copy()
    points[1:] = np.clip(points[1:], -own["cap"][1:, None], own["cap"][1:, None])
    # Where doubles never end, the states after the first stand for all later ones.
    growth = np.array([1, *(2 if at and states["endless"][at] else 1 for at in solved)], np.float32)
    mine, theirs = (
        np.array([0, *(column[at] if at else 0 for at in own[name][1:].tolist())], np.int64)
        for name in ("mine", "theirs")
    )
    numbers = np.array(list(column), np.int64)
    mirrored = np.where(numbers % 2, numbers + 1, np.maximum(numbers - 1, 0))
    return Columns(
        Terms(points, mine, growth, own["cashed"].copy(), numbers),
        Terms(-turned_chances(points), theirs, growth, -own["passed"], mirrored),
        np.array(list(column.values()), np.int64),
    )
