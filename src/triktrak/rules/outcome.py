"""How a game ends."""

from dataclasses import dataclass
from enum import Enum

from .board import BAR, HOME_POINTS, OFF, rearmost


class Ending(Enum):
    """How far the loser got, from the mildest loss to the worst. Every score follows from it."""

    BORNE_OFF = "borne_off"
    ALL_HOME = "all_home"
    IN_OUTFIELD = "in_outfield"
    IN_WINNERS_HOME = "in_winners_home"
    ON_BAR = "on_bar"


# With no checker off, the farthest point that the loser's last checker may stand on.
FARTHEST = {
    Ending.ALL_HOME: HOME_POINTS,
    Ending.IN_OUTFIELD: BAR - HOME_POINTS - 1,
    Ending.IN_WINNERS_HOME: BAR - 1,
    Ending.ON_BAR: BAR,
}


def ending_of(loser: bytes) -> Ending:
    """The ending that a side would suffer if it lost now."""
    if loser[OFF]:
        return Ending.BORNE_OFF
    last = rearmost(loser)
    return next(ending for ending, point in FARTHEST.items() if last <= point)


@dataclass(frozen=True)
class Outcome:
    """The end of a game: the `points` that the winner scores, and the `ending` that says why.

    `on_roll_won` is false after a play, which the winner has just made.
    """

    points: int
    ending: Ending
    on_roll_won: bool
