"""What a game is played for: the cube and the score together."""

from dataclasses import dataclass, replace
from typing import TypedDict

from .cube import Cube
from .errors import InvalidOptionError, excerpt
from .match import Match


class StakeKeywords(TypedDict):
    """Stakes, as the methods of `Engine` take them."""

    cube: Cube | bool
    match: Match | None


@dataclass(frozen=True)
class Stakes:
    """The cube and the match, seen by the player on roll. Either may be absent."""

    cube: Cube | None = None
    match: Match | None = None

    def __post_init__(self) -> None:
        if self.match and self.cube and (self.cube.jacoby or self.cube.beavers):
            raise InvalidOptionError("money_option")

    @property
    def value(self) -> int:
        return self.cube.value if self.cube else 1

    def without_beavers(self) -> "Stakes":
        return replace(self, cube=self.cube and replace(self.cube, beavers=False))

    @property
    def objection(self) -> str | None:
        """The code of the rule that forbids the player on roll to double, if any."""
        if not self.cube:
            return "no_cube"
        if self.cube.owner == "opponent":
            return "their_cube"
        if self.match and self.match.crawford:
            return "crawford_game"
        if self.match and self.match.needs[0] <= self.cube.value:
            return "dead_cube"
        return "cube_at_limit" if self.is_at_limit else None

    @property
    def may_double(self) -> bool:
        return self.objection is None

    @property
    def is_at_limit(self) -> bool:
        return bool(self.cube and self.cube.limit and self.cube.value >= self.cube.limit)

    @property
    def only_singles_count(self) -> bool:
        """Whether the Jacoby rule makes every win count 1, as it does until a double is taken."""
        return bool(self.cube and self.cube.jacoby and self.cube.owner == "centre")

    @property
    def is_post_crawford(self) -> bool:
        """Whether just one player needs one point, and the cube is back after the Crawford game."""
        match = self.match
        return bool(self.cube and match and match.needs.count(1) == 1 and not match.crawford)

    def points(self, win: int) -> int:
        """Return what a win of so many points on the board adds to the score."""
        return self.value * (min(win, 1) if self.only_singles_count else win)

    @property
    def keywords(self) -> StakeKeywords:
        return {"cube": self.cube or False, "match": self.match}

    def swapped(self) -> "Stakes":
        return Stakes(self.cube and self.cube.swapped(), self.match and self.match.swapped())

    def taken(self) -> "Stakes":
        """Return the stakes after the player on roll has doubled, and the opponent has taken."""
        return Stakes(self.cube and self.cube.taken(), self.match)


PLAIN = Stakes()


def checked_stakes(cube: object, match: object) -> Stakes:
    """Return the stakes for a caller's arguments. `cube=True` means a cube in the centre."""
    if not isinstance(match, Match | None):
        raise InvalidOptionError("not_a_match", text=excerpt(match))
    if not isinstance(cube, Cube | bool | None):
        raise InvalidOptionError("not_a_cube", text=excerpt(cube))
    return Stakes(Cube() if cube is True else cube or None, match)
