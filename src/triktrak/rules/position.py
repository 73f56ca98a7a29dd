"""Positions and plays: the rules as the library shows them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .board import PINNED_COUNT, Board, Step, occupied, pips
from .cube import Cube
from .errors import AmbiguousPlayError, IllegalPlayError, InvalidOptionError, excerpt
from .id_fields import IdFields
from .id_options import split_options
from .id_writing import write_gnubg_id, write_xgid
from .ids import read_id, write_id, write_suffix
from .match import Match
from .notation import read_legs, split_dice, write_steps
from .numbering import Lines
from .outcome import Outcome
from .play_matching import match_legs
from .roll import Roll
from .ruleset import Ruleset
from .stakes import PLAIN, Stakes, checked_stakes
from .turn import Steps, legal_turns, steps_to
from .validation import board_of_counts, checked_board
from .variants import find_ruleset

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Position:
    """The checkers, seen by the player on roll, and the rules that they are played by.

    Each side numbers its points from 24 down to 1; 25 is the bar. Make a position with `start`,
    `from_points` or `from_id`.
    """

    _board: Board
    _ruleset: Ruleset

    @classmethod
    def start(cls, rules: str | Ruleset = "backgammon") -> "Position":
        """Return the position in which a game begins."""
        points = dict(find_ruleset(rules).start)
        return cls.from_points(points, points, rules)

    @classmethod
    def from_points(
        cls,
        on_roll: Mapping[int, int],
        opponent: Mapping[int, int],
        rules: str | Ruleset = "backgammon",
        *,
        pinned: tuple[Collection[int], Collection[int]] | None = None,
        has_last_roll: bool = False,
    ) -> "Position":
        """Place each side's checkers by its own point numbers. Those not listed are off.

        The properties `pinned` and `has_last_roll` explain the two options. A pin has to be given
        only where each side has one checker on the point.
        """
        ruleset = find_ruleset(rules).of_game(1)
        return cls(checked_board(on_roll, opponent, ruleset, pinned, has_last_roll), ruleset)

    @classmethod
    def from_id(cls, text: str, rules: str | Ruleset = "backgammon") -> "Position":
        """Read a Position ID, or the board of a GNUbgID, an XGID or an OGID.

        A `--rules NAME` after the ID, as triktrak writes it, overrides `rules`.
        """
        text, options = split_options(text)
        ruleset = find_ruleset(options.rules or rules).of_game(1)
        return cls._as_read(read_id(text, ruleset.facing), ruleset)

    @classmethod
    def from_array(
        cls,
        counts: "ArrayLike",
        rules: str | Ruleset = "backgammon",
        *,
        has_last_roll: bool = False,
    ) -> "Position":
        """Read what `to_array` returns, as an array or as two lists."""
        ruleset = find_ruleset(rules).of_game(1)
        return cls(board_of_counts(counts, ruleset, has_last_roll), ruleset)

    @classmethod
    def _as_read(cls, read: IdFields, rules: str | Ruleset) -> "Position":
        return cls.from_points(
            read.mine, read.theirs, rules, pinned=read.pinned, has_last_roll=read.has_last_roll
        )

    @property
    def rules(self) -> str:
        """The name of the rules, with any house rules."""
        return self._ruleset.name

    @property
    def id(self) -> str:
        """GNU Backgammon's Position ID, with a suffix for any pins or a last roll."""
        return write_id(self._board) + write_suffix(self._board)

    @property
    def pinned(self) -> tuple[frozenset[int], frozenset[int]]:
        """The points on which each side has a pinned checker, the player on roll first."""
        return self._board.my_pinned, self._board.their_pinned

    @property
    def has_last_roll(self) -> bool:
        """Whether the `last-roll` house rule gives the player on roll a last roll."""
        return self._board.last_roll > 0

    @property
    def pips(self) -> tuple[int, int]:
        """How far each side has to go, the player on roll first."""
        return pips(self._board.mine), pips(self._board.theirs)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._ruleset.outcome(self._board)

    def xgid(
        self, roll: Roll | None = None, *, cube: Cube | None = None, match: Match | None = None
    ) -> str:
        """Return eXtreme Gammon's ID, with the player on roll at the bottom."""
        stakes = checked_stakes(cube, match)
        return write_xgid(self._ruleset, self._board, roll and _checked(roll), stakes)

    def gnubg_id(
        self, roll: Roll | None = None, *, cube: Cube | None = None, match: Match | None = None
    ) -> str:
        """Return GNU Backgammon's Position ID and Match ID, joined by a colon."""
        return write_gnubg_id(self._board, roll and _checked(roll), checked_stakes(cube, match))

    def to_points(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return each side's checkers by point, as `from_points` takes them."""
        mine, theirs = ({at: side[at] for at in occupied(side)} for side in self._board.sides)
        return mine, theirs

    def to_array(self) -> "NDArray[int8]":
        """Return a NumPy array of shape (2, 26), the player on roll first.

        A row counts one side's checkers: those off, those on its points 1 to 24, and those on the
        bar. A pinned checker is -1.
        """
        from numpy import array, int8

        counts = array([[*side] for side in self._board.sides], int8)
        for side, pinned in zip(counts, self.pinned, strict=True):
            side[[*pinned]] = PINNED_COUNT
        return counts

    def svg(
        self, roll: Roll | None = None, *, cube: Cube | None = None, match: Match | None = None
    ) -> str:
        """Draw the position as SVG, with the player on roll at the bottom, as Jupyter shows it."""
        return _picture(self, roll and _checked(roll), checked_stakes(cube, match))

    def _repr_svg_(self) -> str:
        return self.svg()

    def swapped(self) -> "Position":
        """Return the same checkers with the other player on roll."""
        return Position(self._board.turned(), self._ruleset)

    def legal_plays(self, roll: Roll) -> list["Play"]:
        """Return one play for each distinct position that a roll can leave.

        A blocked roll has one play, the empty one. A finished game has none.
        """
        if self.outcome:
            return []
        return [Play(self, roll, board, steps) for board, steps in self._turns(roll).items()]

    def parse_play(self, text: str, roll: Roll, *, lines: Lines = None) -> "Play":
        """Read a play as people type it, in points or in the lines of the mover's colour.

        Raises UnreadableError, IllegalPlayError or AmbiguousPlayError.
        """
        dice, moves = split_dice(text)
        legs = read_legs(moves, lines)
        if self.outcome:
            raise IllegalPlayError("game_over")
        if dice not in (None, _checked(roll)):
            raise IllegalPlayError("other_dice", dice=dice.spoken, roll=roll.spoken)
        boards = match_legs(self._ruleset, self._board, roll, legs, lines)
        plays = [Play(self, roll, board) for board in boards]
        if len(plays) > 1:
            choices = tuple(play.notation(lines=lines) for play in plays)
            raise AmbiguousPlayError("ambiguous", choices=choices, plays=tuple(plays))
        return plays[0]

    def after(self, play: "Play") -> "Position":
        """Return the position that a play leaves, seen by the next player."""
        if not isinstance(play, Play):
            raise InvalidOptionError("not_a_play", text=excerpt(play))
        if play._position is not self and play._position._board != self._board:
            play = self.parse_play(str(play), play.roll)
        return Position(play._result.turned(), self._ruleset)

    def _turns(self, roll: Roll) -> dict[Board, Steps]:
        return legal_turns(self._ruleset, self._board, _checked(roll))

    def __repr__(self) -> str:
        return f"Position.from_id({self.id!r}, rules={self.rules!r})"


def _picture(position: Position, roll: Roll | None, stakes: Stakes, steps: Steps = ()) -> str:
    from ..render.picture import draw_svg
    from .situation import Situation

    return draw_svg(Situation(position, roll, stakes), steps)


def _checked(roll: Roll) -> Roll:
    if not isinstance(roll, Roll):
        raise InvalidOptionError("not_a_roll", text=excerpt(roll))
    return roll


class Play:
    """A whole legal turn. Plays of one roll are equal if they leave the same position."""

    __slots__ = ("_position", "_result", "_roll", "_steps")

    def __init__(
        self, position: Position, roll: Roll, result: Board, steps: Steps | None = None
    ) -> None:
        self._position, self._roll, self._result, self._steps = position, roll, result, steps

    @property
    def roll(self) -> Roll:
        """The dice that it plays."""
        return self._roll

    @property
    def steps(self) -> tuple[Step, ...]:
        """One legal order in which to move the checkers, a die at a time."""
        # The steps are found late, because the engine gives only boards and few plays are shown.
        if self._steps is None:
            board, rules = self._position._board, self._position._ruleset
            self._steps = steps_to(rules, board, self._roll, self._result)
        return self._steps

    def notation(self, *, lines: Lines = None) -> str:
        """Return the play as text, in points or in the lines of the mover's colour."""
        return write_steps(self.steps, lines)

    def svg(self) -> str:
        """Draw the position before the play as SVG, with arrows, as Jupyter shows it."""
        return _picture(self._position, self._roll, PLAIN, self.steps)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _key(self) -> tuple[Board, Roll, Board]:
        return self._position._board, self._roll, self._result

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Play) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type["Play"], tuple[Position, Roll, Board, Steps | None]]:
        return type(self), (self._position, self._roll, self._result, self._steps)

    def __str__(self) -> str:
        return self.notation()

    def __repr__(self) -> str:
        return f"<Play {self._roll}: {str(self) or 'no move'}>"
