"""A match from a real board, as it is being entered. Nothing here is checked against the rules."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from ..rules.cube import Cube
from ..rules.errors import InvalidOptionError
from ..rules.game import Colour
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset

MOST_LINES = 3000  # a match to 25 points has about 1,200


class Deed(StrEnum):
    PLAY = "play"
    ILLEGAL = "illegal"  # a play that stood
    UNSEEN = "unseen"  # a play whose dice were not seen
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    RESIGN = "resign"


class Line(NamedTuple):
    """What one player did. It holds moves and no position, so it can outlast a correction."""

    colour: Colour
    deed: Deed
    roll: Roll | None = None
    moves: tuple[tuple[int, int], ...] = ()  # each a source, and a PLAY's die or else a target
    stake: int = 0  # of a resignation, not times the cube


class EnteredGame(NamedTuple):
    starter: Colour
    lines: tuple[Line, ...] = ()

    def swapped(self) -> "EnteredGame":
        """Return the same game with the players exchanged."""
        lines = tuple(line._replace(colour=line.colour.other) for line in self.lines)
        return EnteredGame(self.starter.other, lines)

    def spliced(self, start: int, stop: int, *new: Line) -> "EnteredGame":
        return self._replace(lines=(*self.lines[:start], *new, *self.lines[stop:]))


class Terms(NamedTuple):
    rules: Ruleset
    length: int  # 0 for money
    players: tuple[str, str]
    cube: Cube | None
    has_crawford_rule: bool


class Spot(NamedTuple):
    """The moment before a line. Games are counted from 1, and lines from 0."""

    game: int
    at: int


@dataclass(frozen=True)
class Entry:
    terms: Terms
    games: tuple[EnteredGame, ...] = ()

    @property
    def size(self) -> int:
        return sum(len(game.lines) for game in self.games)

    def with_game(self, number: int, game: EnteredGame) -> Self:
        """Set a game, or add the next. Only the last may be empty, since it names its starter."""
        games = (*self.games[: number - 1], game, *self.games[number:])
        changed = replace(self, games=(*(each for each in games[:-1] if each.lines), games[-1]))
        if changed.size > MOST_LINES:
            raise InvalidOptionError("draft_too_long", limit=MOST_LINES)
        return changed
