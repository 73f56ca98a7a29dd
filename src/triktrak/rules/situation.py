"""A position with all that a decision in it depends on."""

from dataclasses import dataclass, replace
from typing import Self

from .cube import Cube
from .game import Colour, Game
from .id_writing import write_gnubg_id, write_xgid
from .ids import read_id
from .position import Position
from .roll import Roll
from .ruleset import Ruleset
from .stakes import PLAIN, Stakes
from .variants import BACKGAMMON, find_ruleset


@dataclass(frozen=True)
class Situation:
    """With no `roll`, the dice are still to be thrown. In IDs, White sits at the bottom."""

    position: Position
    roll: Roll | None = None
    stakes: Stakes = PLAIN
    mover: Colour = Colour.WHITE

    @classmethod
    def read(cls, text: str, rules: str | Ruleset, with_cube: bool | None = None) -> Self:
        """From any ID. Unless `with_cube` says otherwise, the ID and the rules decide that."""
        reading = read_id(text, find_ruleset(rules).facing)
        position = Position._as_read(reading, rules)
        stakes = reading.terms.stakes() if reading.terms else PLAIN
        if with_cube is None:
            # Every long ID has a cube, so an unused one does not show that the game has it.
            is_turned = stakes.cube is not None and stakes.cube.owner != "centre"
            with_cube = stakes.cube is not None and (is_turned or position._ruleset.has_cube)
        stakes = replace(stakes, cube=(stakes.cube or Cube()) if with_cube else None)
        return cls(position, reading.roll, stakes, Colour.BLACK if reading.on_top else Colour.WHITE)

    @classmethod
    def of(cls, game: Game, roll: Roll | None = None) -> "Situation":
        return cls(game.position, roll, game.stakes, game.mover)

    @property
    def rules(self) -> Ruleset:
        return self.position._ruleset

    @property
    def as_arguments(self) -> str:
        """What `triktrak hint` needs, since an ID does not name its rules."""
        return self.xgid + f" --rules {self.rules.name}" * (self.rules != BACKGAMMON)

    @property
    def xgid(self) -> str:
        on_top = self.mover is Colour.BLACK
        return write_xgid(self.rules, self.position._board, self.roll, self.stakes, on_top)

    @property
    def gnubg_id(self) -> str:
        on_top = self.mover is Colour.BLACK
        return write_gnubg_id(self.position._board, self.roll, self.stakes, on_top)
