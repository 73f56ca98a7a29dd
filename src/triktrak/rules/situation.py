"""A position with all that a decision in it depends on."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from .cube import Cube
from .game import Call, Colour, Game
from .id_options import split_options
from .id_writing import write_gnubg_id, write_xgid
from .ids import read_id
from .position import Position
from .roll import Roll
from .ruleset import Ruleset
from .stakes import PLAIN, Stakes
from .variants import BACKGAMMON, find_ruleset

AnyGame = TypeVar("AnyGame", bound=Game)
_OFFERS = Call.DOUBLE, Call.BEAVER, Call.BEAVER


@dataclass(frozen=True)
class Situation:
    """A position with its dice, cube and score. In IDs, White sits at the bottom.

    With no `roll`, the dice are still to be thrown. `doubled` is the player who must answer a
    double or a beaver, which has not yet changed the `stakes`.
    """

    position: Position
    roll: Roll | None = None
    stakes: Stakes = PLAIN
    mover: Colour = Colour.WHITE
    doubled: Colour | None = None

    @classmethod
    def read(cls, text: str, rules: str | Ruleset, with_cube: bool | None = None) -> Self:
        """Read any ID. If `with_cube` is None, the ID and the rules decide if there is a cube.

        Options that were copied with the ID override the arguments.
        """
        text, options = split_options(text)
        ruleset = find_ruleset(options.rules or rules).of_game(1)
        reading = read_id(text, ruleset.facing)
        stakes = reading.terms.stakes() if reading.terms else PLAIN
        with_cube = with_cube if options.with_cube is None else options.with_cube
        if with_cube is None:
            with_cube = _shows_cube(ruleset, stakes.cube, bool(reading.offers))
        stakes = replace(stakes, cube=(stakes.cube or Cube()) if with_cube else None)
        position = Position._as_read(reading, ruleset)
        mover = Colour.BLACK if reading.on_top else Colour.WHITE
        if not (reading.offers and stakes.cube):
            return cls(position, reading.roll, stakes, mover)
        cube = stakes.cube
        if cube.owner == "opponent":  # some programs hand the cube over as it is offered
            cube = _as_offered(cube)
        cube = replace(cube, beavers=cube.beavers or reading.offers > 1)
        game = Game(position, mover, replace(stakes, cube=cube), is_set_up=True)
        return cls.of(_offered(game, reading.offers))

    @classmethod
    def of(cls, game: Game, roll: Roll | None = None) -> Self:
        return cls(game.position, roll, game.stakes, game.mover, game.doubled)

    def as_game(self, kind: type[AnyGame]) -> AnyGame:
        """Return a game that starts here. Raise if its double is against the rules."""
        stakes, offers = self._before_offers
        return _offered(kind(self.position, self.mover, stakes, is_set_up=True), offers)

    def with_roll(self, roll: Roll) -> Self:
        """Return the situation with these dice. Any double counts as taken."""
        stakes = self.stakes.taken() if self.doubled else self.stakes
        return replace(self, roll=roll, stakes=stakes, doubled=None)

    @property
    def rules(self) -> Ruleset:
        return self.position._ruleset

    @property
    def as_arguments(self) -> str:
        """The XGID, with the options that `triktrak hint` needs for the rules and the cube."""
        cube, words = self.stakes.cube, [self.xgid]
        if self.rules != BACKGAMMON:
            words += ["--rules", self.rules.name]
        if bool(cube) != _shows_cube(self.rules, cube or Cube(), bool(self.doubled)):
            words.append("--cube" if cube else "--no-cube")
        return " ".join(words)

    @property
    def xgid(self) -> str:
        (stakes, offers), on_top = self._before_offers, self.mover is Colour.BLACK
        return write_xgid(self.rules, self.position._board, self.roll, stakes, on_top, offers)

    @property
    def gnubg_id(self) -> str:
        """The GNUbgID, which can hold an unanswered double but not a beaver."""
        on_top, is_doubled = self.mover is Colour.BLACK, self._before_offers[1] == 1
        return write_gnubg_id(self.position._board, self.roll, self.stakes, on_top, is_doubled)

    @property
    def _before_offers(self) -> tuple[Stakes, int]:
        """The stakes before this turn's double, and how many offers have been made since."""
        cube = self.stakes.cube
        if not (self.doubled and cube):
            return self.stakes, 0
        if cube.owner != "opponent":
            return self.stakes, 1
        beavers = 1 if self.doubled is self.mover else 2
        earlier = _as_offered(replace(cube, value=cube.value >> beavers))
        return replace(self.stakes, cube=earlier), 1 + beavers


def _shows_cube(rules: Ruleset, cube: Cube | None, is_offered: bool) -> bool:
    """Tell whether an ID's game has a cube. A centred one proves nothing, as every ID has one."""
    return cube is not None and (rules.has_cube or is_offered or cube.owner != "centre")


def _as_offered(cube: Cube) -> Cube:
    return replace(cube, owner="centre" if cube.value == 1 else "on_roll")


def _offered(game: AnyGame, offers: int) -> AnyGame:
    for call in _OFFERS[:offers]:
        game = game.called(call)
    return game
