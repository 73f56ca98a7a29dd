"""The named strengths of the bot, and the limits of a search."""

from dataclasses import dataclass
from typing import TypedDict

from ..rules.arguments import whole_number
from ..rules.errors import InvalidOptionError, excerpt


@dataclass(frozen=True)
class Level:
    """How deep a player searches, and how carelessly it then chooses.

    A careless player picks among the `shortlist` best plays, and never from the worse half. A play
    becomes e times less likely for each `carelessness` that it costs, as a share of the stake. The
    player misjudges cube equities by about `cube_spread`.
    """

    plies: int = 0
    carelessness: float = 0.0
    shortlist: int = 1

    @property
    def cube_spread(self) -> float:
        return min(2 * self.carelessness, 0.25)


LEVELS = {
    "beginner": Level(carelessness=1.0, shortlist=16),
    "casual": Level(carelessness=0.1, shortlist=7),
    "intermediate": Level(carelessness=0.06, shortlist=5),
    "expert": Level(carelessness=0.025, shortlist=3),
    "champion": Level(plies=2),
}
BEST_LEVEL = "champion"
USUAL_PLIES, MAX_PLIES = 2, 4
DEEP_PLIES = 7  # The deep level's games last this many turns. As a depth, it means that level.
USUAL_CACHE, MOST_CACHE = 32, 1 << 20  # megabytes


class Depth(TypedDict):
    plies: int
    deep: bool


def depth_keywords(plies: int) -> Depth:
    """Return the keywords that ask `Engine` for a depth, which may be DEEP_PLIES."""
    deep = plies > MAX_PLIES
    return Depth(plies=USUAL_PLIES if deep else plies, deep=deep)


def find_level(name: str) -> Level:
    if isinstance(name, str) and (found := LEVELS.get(name.strip().lower())):
        return found
    raise InvalidOptionError("unknown_level", name=excerpt(name), choices=tuple(LEVELS))


def checked_plies(plies: int) -> int:
    depth = whole_number(plies)
    if depth is None or not 0 <= depth <= MAX_PLIES:
        raise InvalidOptionError("bad_plies", text=excerpt(plies), limit=MAX_PLIES)
    return depth


def checked_seed(seed: int | None) -> int | None:
    """Convert any whole number to a seed that NumPy accepts, or raise."""
    if seed is not None and whole_number(seed) is None:
        raise InvalidOptionError("bad_seed", text=excerpt(seed))
    return None if seed is None else int(seed) % 2**128
