"""What can be done at a table. A series is its setup and a log of these."""

from dataclasses import dataclass
from enum import StrEnum

from ..rules.game import Cause, Colour
from ..rules.position import Play
from ..rules.roll import Roll


class Kind(StrEnum):
    JOIN = "join"  # a person takes a seat, and adds to the dice
    STAND = "stand"  # a person gives a seat back before the first game
    START = "start"  # the next game
    ROLL = "roll"  # by a player who could have doubled
    THROW = "throw"  # of the players' own dice, which a person enters for either side
    PLAY = "play"
    DOUBLE = "double"  # to TAKE, PASS or BEAVER
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    RESIGN = "resign"  # an offer, to ACCEPT or REFUSE
    ACCEPT = "accept"
    REFUSE = "refuse"
    UNDO = "undo"  # of that player's last choice, whoever is on turn
    HINT = "hint"  # a hint was shown
    TUTOR = "tutor"  # the tutor stopped a blunder
    FINISH = "finish"  # the engine plays the rest of a race
    ASK = "ask"  # the engine stops such a race, and leaves a cube decision to the player
    FORFEIT = "forfeit"  # the player gives up the whole series
    TIMEOUT = "timeout"  # the player loses the series on time
    ABSENCE = "absence"  # the player has stayed away, and the other claims the series


FORFEITS = {Kind.FORFEIT: Cause.LEAVING, Kind.TIMEOUT: Cause.TIME, Kind.ABSENCE: Cause.CLAIM}


class Due(StrEnum):
    """What a table waits for."""

    OPENING = "opening"  # the THROW of White's and Black's opening dice
    ROLL = "roll"  # or a double
    THROW = "throw"
    PLAY = "play"
    CUBE_ANSWER = "cube_answer"
    OFFER_ANSWER = "offer_answer"


@dataclass(frozen=True)
class Action:
    kind: Kind
    colour: Colour | None = None  # who acts; anyone may start a game
    roll: Roll | None = None  # of a play
    moves: tuple[tuple[int, int], ...] = ()  # of a play: each step's source and die
    points: int = 0  # of a resignation, the cube included
    expected: float | None = None  # of a bot's refusal: its points by playing on
    name: str = ""  # of a person who joins
    salt: str = ""
    player: str = ""
    at: int = 0  # the uptime at which it was made, at a live table
    to_last_play: bool = False  # in older logs, an undo goes back to the last play of either player
    dice: tuple[int, int] | None = None  # of a throw; in an opening throw, White's first

    @classmethod
    def playing(cls, colour: Colour, play: Play) -> "Action":
        moves = tuple((step.source, step.die) for step in play.steps)
        return cls(Kind.PLAY, colour, play.roll, moves)
