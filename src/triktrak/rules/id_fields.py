"""What any kind of ID says, before it is checked against the rules."""

from typing import NamedTuple

from .cube import Cube, Owner
from .errors import InvalidOptionError
from .match import Match
from .roll import Roll
from .stakes import Stakes

Points = dict[int, int]

NO_LIMIT = 10  # the doublings that an XGID allows where there is no real limit
_MOST_DOUBLINGS = 30


class Terms(NamedTuple):
    """The cube and the score as an ID gives them, unchecked, seen by the player on roll."""

    doublings: int
    owner: Owner
    length: int  # 0 for money
    score: tuple[int, int]
    crawford: bool
    jacoby: bool
    beavers: bool = False
    most_doublings: int = 0  # 0 for no limit

    def stakes(self) -> Stakes:
        """Return the stakes, ignoring flags that cannot apply, which many programs set."""
        if self.doublings > _MOST_DOUBLINGS:
            raise InvalidOptionError("bad_cube", text=f"2^{self.doublings}")
        limit = 2**self.most_doublings if 0 < self.most_doublings < NO_LIMIT else None
        if not self.length:
            return Stakes(Cube(2**self.doublings, self.owner, self.jacoby, self.beavers, limit))
        crawford = self.crawford and self.length - 1 in self.score
        match = Match(self.length, self.score, crawford)
        return Stakes(Cube(2**self.doublings, self.owner, limit=limit), match)


class IdFields(NamedTuple):
    """What an ID says: each side's checkers, the player on roll first, and any dice and terms."""

    mine: Points
    theirs: Points
    roll: Roll | None = None
    terms: Terms | None = None
    on_top: bool = False  # the player on roll sits at the top
    pinned: tuple[list[int], list[int]] | None = None
    has_last_roll: bool = False
    offers: int = 0  # 1 if a double awaits its answer, 2 for a beaver, and 3 for a raccoon
