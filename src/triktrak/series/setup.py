"""What the players agree on before a series."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..engine.levels import find_level
from ..formats.text import is_control
from ..rules.cube import Cube
from ..rules.errors import InvalidOptionError
from ..rules.game import Colour
from ..rules.internal import unturned
from ..rules.match import LONGEST_MATCH, Match
from ..rules.ruleset import Ruleset
from ..rules.situation import Situation
from ..rules.stakes import Stakes
from .clock import DAYS_FOR_A_MOVE, Pace
from .dice import Dice

LOCAL_PLAYER = "local"  # the ID of whoever sits at this computer
LONGEST_NAME = 40
LONGEST_SERIES = LONGEST_MATCH  # in points or in games
MOST_AUTOMATIC_DOUBLES = 6
LARGEST_CUBE_LIMIT = 32  # match files write a larger one where they mean none
USUAL_RULES, USUAL_LEVEL = "triktrak", "intermediate"


@dataclass(frozen=True)
class Seat:
    """A bot of some `level`, or else a person, who may give a `name`."""

    name: str = ""
    level: str | None = None

    def __post_init__(self) -> None:
        if self.level is not None:
            find_level(self.level)
            object.__setattr__(self, "level", self.level.strip().lower())
        name = " ".join(self.name.split())
        if len(name) > LONGEST_NAME or any(map(is_control, name)):
            raise InvalidOptionError("bad_name", limit=LONGEST_NAME)
        object.__setattr__(self, "name", name)


def agreed_cube(
    rules: Ruleset, wanted: bool | None, cube: Cube, automatic_doubles: int
) -> Cube | None:
    """Return the cube of a series, if it has one. Asking for one of its options asks for it."""
    has_options = cube != Cube() or automatic_doubles > 0
    if wanted is False and has_options:
        raise InvalidOptionError("option_without_cube")
    if cube.limit and not 1 < cube.limit <= LARGEST_CUBE_LIMIT:
        raise InvalidOptionError("bad_cube_limit", text=cube.limit, limit=LARGEST_CUBE_LIMIT)
    is_used = (rules.has_cube or has_options) if wanted is None else wanted
    return cube if is_used else None


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Live:
    """The terms of a table whose players are at different screens. Whoever has its ID may watch."""

    clock: Pace | None = None
    hints: bool = False
    is_public: bool = False  # in the lobby
    guests: tuple[str, ...] = ()  # the only players who may sit down, if any are named
    follows: str = ""  # the table of which this is the rematch

    @property
    def days(self) -> int | None:
        """For each move, in a slow game."""
        return DAYS_FOR_A_MOVE.get(self.clock) if self.clock else None


@dataclass(frozen=True)
class Setup:
    """The series ends at `to_points`, or after `to_games`; with neither, when the players like."""

    rules: Ruleset
    seats: Mapping[Colour, Seat]
    dice: Dice
    to_points: int | None = None
    to_games: int | None = None
    cube: Cube | None = None
    id: str = field(default_factory=new_id)
    start: Situation | None = None  # of the first game
    owner: str = LOCAL_PLAYER
    live: Live | None = None
    awaits_salt: bool = False  # the first game begins only when its players have joined
    is_repeat: bool = False  # it uses the dice of an earlier series again
    automatic_doubles: int = 0  # the most ties of the opening dice that turn the cube, in a game
    own_dice: bool = False  # the players throw real dice, and `dice` only seeds the bot's choices

    @classmethod
    def playing_on(
        cls,
        start: Situation,
        seats: Mapping[Colour, Seat],
        dice: Dice,
        rules: Ruleset | None = None,
    ) -> "Setup":
        """Set up the rest of a situation's match, or of its game. The `rules` may be a rotation."""
        cube, match = start.stakes.cube, start.stakes.match
        rules = rules if rules and rules.of_game(1) == start.rules else start.rules
        agreed = cube and unturned(cube)
        to_points, to_games = (match.length, None) if match else (None, 1)
        return cls(rules, seats, dice, to_points, to_games, agreed, start=start)

    def __post_init__(self) -> None:
        if self.to_points and self.to_games:
            raise InvalidOptionError("either_option", first="to_points", second="to_games")
        if len(self.bots) == len(Colour):
            raise InvalidOptionError("no_person")
        if self.live and self.bots:
            raise InvalidOptionError("either_option", first="live", second="level")
        if self.own_dice and (self.awaits_salt or self.is_repeat):
            raise InvalidOptionError("own_dice")
        if self.automatic_doubles and self.to_points:
            raise InvalidOptionError("money_option")
        self.first_stakes()

    def first_stakes(self) -> Stakes:
        return Stakes(self.cube, Match(self.to_points) if self.to_points else None)

    @cached_property
    def head_start(self) -> dict[Colour, int]:
        if not (self.start and (match := self.start.stakes.match)):
            return dict.fromkeys(Colour, 0)
        return {colour: match.score[colour is not self.start.mover] for colour in Colour}

    @cached_property
    def bots(self) -> dict[Colour, str]:
        """The level in each seat that no person holds."""
        return {colour: seat.level for colour, seat in self.seats.items() if seat.level}

    @property
    def rated_length(self) -> int | None:
        """The length by which a club rates this series, if it is a whole match with no hints."""
        if not self.live or self.live.hints or self.start:
            return None
        return self.to_points or (1 if self.to_games == 1 else None)

    @property
    def is_open_ended(self) -> bool:
        return not (self.to_points or self.to_games)

    @property
    def is_slow(self) -> bool:
        """Whether each move has days, so that the players need never be there together."""
        return bool(self.live and self.live.days)
