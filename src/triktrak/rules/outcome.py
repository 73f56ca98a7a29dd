"""How a game ends."""

from dataclasses import dataclass
from enum import Enum

from .board import BAR, HOME_POINTS


class Ending(Enum):
    """How far the loser got, or what else ended the game. Every score follows from it."""

    BORNE_OFF = "borne_off"
    ALL_HOME = "all_home"
    IN_OUTFIELD = "in_outfield"
    IN_WINNERS_HOME = "in_winners_home"
    ON_BAR = "on_bar"
    NOT_HOME = "not_home"  # in games with no bar, where it does not matter how far back
    MOTHER_PINNED = "mother_pinned"
    DRAW = "draw"


# For each ending with no checker off, this is the farthest point of the loser's last checker.
FARTHEST = {
    Ending.ALL_HOME: HOME_POINTS,
    Ending.IN_OUTFIELD: BAR - HOME_POINTS - 1,
    Ending.IN_WINNERS_HOME: BAR - 1,
    Ending.ON_BAR: BAR,
    Ending.NOT_HOME: BAR - 1,
}


@dataclass(frozen=True)
class Outcome:
    """The end of a game: the `points` that the winner scores, and the `ending` that says why.

    A draw scores 0. `on_roll_won` is false after a play, unless that was a loser's last roll.
    """

    points: int
    ending: Ending
    on_roll_won: bool
