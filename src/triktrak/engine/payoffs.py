"""What each outcome is worth at some stakes, now and after any later doubles.

Equities are scaled so that winning the cube's value is +1 and losing it is -1. State 0 is the cube
as it is. States 2k - 1 and 2k follow k doubles: in the first the player on roll owns the cube, and
in the second the opponent does.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import TypeVar

import numpy as np

from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes
from .kernels.layout import (
    CENTRED,
    CUBELESS,
    MOST_DOUBLES,
    OUTCOMES,
    OWNED,
    STATE,
    UNOWNED,
    Floats,
    States,
)

Equity = TypeVar("Equity", float, np.ndarray)

# A double that can cost nothing is always made in time. This is just short of 1, so that doubling
# now beats waiting.
_FREE_DOUBLE_EFFICIENCY = 0.95
_ACCESS = {(True, True): CENTRED, (True, False): OWNED, (False, True): UNOWNED}


@dataclass(frozen=True, eq=False)
class Payoffs:
    """The payoffs of the player on roll.

    `worth` converts an equity to a scale that both players share, with opposite signs. For money
    that is points. In a match it is the chance of winning the match, less `base`.
    """

    stakes: Stakes
    states: States
    unit: float
    offset: float
    base: float = 0.0

    @property
    def points(self) -> Floats:
        """The equity of each outcome, if nobody doubles."""
        points: Floats = self.states["points"][0]
        return points

    @property
    def cube_columns(self) -> int:
        """How many equities follow the chances in a board's prospects."""
        return len(self.states) if len(self.states) > 1 else 0

    def worth(self, equity: Equity) -> Equity:
        worth: Equity = self.offset + self.unit * equity
        return worth

    def undoubled(self, prospects: Floats) -> Floats:
        """Return the equity of each row of prospects, if the player on roll does not double now."""
        # A matrix product is avoided, because its rounding would depend on the number of rows.
        equities: Floats = (
            prospects[:, OUTCOMES] if self.cube_columns else (prospects * self.points).sum(axis=1)
        )
        return equities

    def taken(self, prospects: Floats) -> Floats:
        """Return the equity of each row of prospects after a double and a take."""
        return prospects[:, OUTCOMES + int(self.states["mine"][0])]

    @cached_property
    def if_over(self) -> tuple[float, ...]:
        """The equity of each outcome if the game ends now."""
        return tuple(np.clip(self.points, -self.states["cap"][0], self.states["cap"][0]).tolist())

    @cached_property
    def key(self) -> bytes:
        """A hash that is equal for payoffs that give equal prospects."""
        return blake2b(self.states.tobytes(), digest_size=12).digest()

    def turned(self) -> "Payoffs":
        """Return the same payoffs, for the other player."""
        mirror = np.array([0, *(at + 1 if at % 2 else at - 1 for at in range(1, len(self.states)))])
        mine = self.states[mirror]
        states = mine.copy()
        states["points"] = -np.roll(mine["points"], mine["points"].shape[1] // 2, axis=1)
        states["cashed"], states["passed"] = -mine["passed"], -mine["cashed"]
        states["mine"], states["theirs"] = mirror[mine["theirs"]], mirror[mine["mine"]]
        states["access"] = np.array([CUBELESS, CENTRED, UNOWNED, OWNED])[mine["access"]]
        return Payoffs(self.stakes.swapped(), states, self.unit, -self.offset, 1 - self.base)


def lay_out(rules: Ruleset, stakes: Stakes, worth: Callable[[int], float]) -> Payoffs:
    """Build the payoffs, given the `worth` of winning a number of points, or of losing them."""
    won, lost = worth(stakes.value), worth(-stakes.value)
    unit, offset = (won - lost) / 2, (won + lost) / 2
    futures, endless = _futures(stakes)
    states = np.zeros(len(futures), STATE)
    for at, future in enumerate(futures):
        # Gammons are counted even under the Jacoby rule, because a live cube will activate them.
        wins = [future.value * n if len(futures) > 1 else future.points(n) for n in rules.scores]
        later = 2 * min((at + 1) // 2 + 1, len(futures) // 2)
        is_last = at + 2 >= len(futures) and not endless
        mine, theirs = (side.may_double and not is_last for side in (future, future.swapped()))
        states[at] = (
            [(worth(each) - offset) / unit for each in (*wins, *(-win for win in wins))],
            (worth(future.value) - offset) / unit,
            (worth(-future.value) - offset) / unit,
            1 if future.only_singles_count else math.inf,
            _FREE_DOUBLE_EFFICIENCY if _doubles_are_free(future) else 0,
            later if mine else 0,
            later - 1 if theirs else 0,
            _ACCESS.get((mine, theirs), CUBELESS),
            endless,
        )
    return Payoffs(stakes, states, unit, offset)


def _futures(stakes: Stakes) -> tuple[list[Stakes], bool]:
    """Return the stakes in each state of the cube, and whether redoubles are endless.

    If they are, the states after one double stand for all later ones.
    """
    futures = latest = [stakes]
    for _ in range(MOST_DOUBLES):
        if not any(each.may_double or each.swapped().may_double for each in latest):
            return futures, False
        latest = [latest[0].swapped().taken().swapped(), latest[0].taken()]
        futures = futures + latest
    return (futures, False) if stakes.match else (futures[:3], True)


def _doubles_are_free(stakes: Stakes) -> bool:
    """Return whether a player can double at no risk, or one double would decide the match."""
    if not stakes.match:
        return False
    sides = [side for side in (stakes, stakes.swapped()) if side.may_double]
    if len(sides) == 2 and max(stakes.match.needs) <= 2 * stakes.value:
        return True
    return any(side.match and side.match.needs[1] <= stakes.value for side in sides)
