"""What a file says of a match, before any of it is checked. Each reader makes a transcript."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from ..rules.board import BAR
from ..rules.cube import Cube
from ..rules.errors import FileError, excerpt
from ..rules.game import Call, Cause, Colour, SeriesResult
from ..rules.position import Position
from ..rules.record import FileWarning, OpenedDice
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.variants import RULESETS
from ..rules.variants.backgammon import BACKGAMMON, HYPERGAMMON, NACKGAMMON
from .text import label

Checkers = dict[Colour, dict[int, int]]  # each colour's checkers, by its own points

# These are the games that other programs read, and their names in `.mat` and in `.sgf`.
VARIATIONS = {
    BACKGAMMON: ("Backgammon", ""),
    NACKGAMMON: ("NackGammon", "Nackgammon"),
    HYPERGAMMON: ("HyperGammon (3)", "Hypergammon3"),
}
_MOST_NAMES = 20
_NEEDLESS_LIMIT = 64  # Programs write this or more where they mean no limit.


class RollEntry(NamedTuple):
    line: int | None
    colour: Colour | None  # None where the file's columns do not show it
    roll: Roll | None  # None if the file does not know it
    moves: str | None  # None if the play is hidden
    leaves: Checkers | Position | None = None  # seen by the mover, where the file has it


class CallEntry(NamedTuple):
    line: int | None
    colour: Colour | None
    call: Call
    value: int | None = None  # the cube's new value, as the file gives it


class SetUpEntry(NamedTuple):
    """The board, the player on roll or the cube is set by hand. A field of None stays as it was."""

    line: int | None
    checkers: Checkers | Position | None = None  # a Position is seen by the mover
    mover: Colour | None = None
    cube: int | None = None
    owner: Colour | Literal["centre"] | None = None


class CommentEntry(NamedTuple):
    """A comment on the entry before it, or on the game if it comes first."""

    text: str


Entry = RollEntry | CallEntry | SetUpEntry | CommentEntry


@dataclass
class GameTranscript:
    line: int | None = None
    score: tuple[int, int] | None = None
    is_crawford: bool | None = None
    start: Checkers | Position | None = None  # if the game was set up; seen by the starter
    starter: Colour | None = None
    cube: tuple[int, Colour | None] = (1, None)  # its value and owner at the start
    entries: list[Entry] = field(default_factory=list)
    winner: Colour | None = None
    points: int | None = None
    result_line: int | None = None
    resigner: Colour | None = None
    resigned_stake: int = 1  # not times the cube; used if the file gives no points
    claims_match: bool = False
    forfeit: Cause | None = None  # the game was lost together with its series
    automatic_from: int | None = None

    @property
    def actions(self) -> list[RollEntry | CallEntry]:
        return [entry for entry in self.entries if isinstance(entry, RollEntry | CallEntry)]


@dataclass
class Transcript:
    rules: Ruleset = BACKGAMMON
    length: int = 0
    players: tuple[str, str] = ("", "")
    cube: Cube | None = field(default_factory=Cube)
    has_crawford_rule: bool = True
    details: dict[str, str] = field(default_factory=dict)
    games: list[GameTranscript] = field(default_factory=list)
    warnings: list[FileWarning] = field(default_factory=list)
    dice: OpenedDice | None = None
    result: SeriesResult | None = None
    unread: list[FileWarning] = field(default_factory=list)
    is_our_record: bool = False  # then its points are taken as they stand

    def leave_out(self, code: str, **values: object) -> None:
        """Note something that the file holds and a record cannot."""
        if (warning := FileWarning(f"left_{code}", None, None, values)) not in self.unread:
            self.unread.append(warning)

    def leave_out_fields(self, names: Iterable[str]) -> None:
        if listed := [*islice(dict.fromkeys(map(label, names)), _MOST_NAMES)]:
            self.leave_out("fields", names=", ".join(listed))

    def allow_its_beavers(self) -> None:
        """Allow beavers if one was made. This is for files that do not state the rule."""
        if not self.cube or self.length:
            return
        for game in self.games:
            calls = [entry.call if isinstance(entry, CallEntry) else None for entry in game.actions]
            if Call.BEAVER in calls or (Call.DOUBLE,) * 2 in pairwise(calls):
                self.cube = replace(self.cube, beavers=True)

    def warn(self, code: str, line: int | None = None, **values: object) -> None:
        """Add a warning about the latest game."""
        self.warnings.append(FileWarning(code, len(self.games) or None, line, values))


def named_rules(name: str) -> Ruleset:
    known = {word.lower(): rules for rules, words in VARIATIONS.items() for word in words}
    known |= {"standard": BACKGAMMON, "hyper": HYPERGAMMON}
    if not (rules := (RULESETS | known).get(name.strip().lower())):
        raise FileError("unknown_variation", name=excerpt(name))
    return rules


def stated_cube(
    jacoby: bool, beavers: bool, limit: int | None = None, raccoons: bool = True
) -> Cube | None:
    """Return the cube for a file's options, or None if its limit is 1."""
    if limit == 1:
        return None
    is_real = limit is not None and limit < _NEEDLESS_LIMIT and limit.bit_count() == 1
    return Cube(jacoby=jacoby, beavers=beavers, limit=limit if is_real else None, raccoons=raccoons)


def signed_checkers(counts: Sequence[int], positive: Colour) -> Checkers:
    """Return each colour's checkers from 26 signed counts.

    The counts follow the points of the `positive` colour, with its bar last.
    """
    return {
        positive: {at: count for at, count in enumerate(counts) if count > 0},
        positive.other: {BAR - at: -count for at, count in enumerate(counts) if count < 0},
    }


def moves_text(legs: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{source}/{target}" for source, target in legs)
