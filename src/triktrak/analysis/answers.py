"""Rolling out the answer to a double, from the side of the player who must give it."""

from dataclasses import replace
from typing import NamedTuple

from ..engine.trials import Rollout
from ..rules.situation import Situation


class Take(NamedTuple):
    """The equity of a take, on the scale where a pass is -1."""

    equity: float
    stderr: float | None


def without_beavers(situation: Situation) -> Situation:
    """Return the situation with beavers forbidden, so that a rollout values a plain take."""
    return replace(situation, stakes=situation.stakes.without_beavers())


def take_of(situation: Situation, found: Rollout) -> Take:
    """Return the equity of a take, from a rollout of the situation `without_beavers`."""
    sign = 1 if situation.doubled is situation.mover else -1
    if found.cube and found.cube.double_take is not None and found.cube_stderr:
        return Take(sign * found.cube.double_take, found.cube_stderr[1])
    # After a beaver the mover cannot double, and playing on is for twice the stake.
    return Take(sign * 2 * found.equity, found.stderr and 2 * found.stderr)
