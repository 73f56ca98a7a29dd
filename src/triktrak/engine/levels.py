"""The named strengths of the bot."""

from dataclasses import dataclass

from ..rules.errors import InvalidOptionError, excerpt


@dataclass(frozen=True)
class Level:
    """How deep a player looks, and how carelessly it then chooses.

    A careless player picks among the `shortlist` best plays, and never from the worse half. Each
    `carelessness` of the stake that a play gives up makes it e times less likely.
    """

    plies: int = 0
    carelessness: float = 0.0
    shortlist: int = 1


LEVELS = {
    "beginner": Level(carelessness=1.0, shortlist=16),
    "casual": Level(carelessness=0.1, shortlist=7),
    "intermediate": Level(carelessness=0.06, shortlist=5),
    "expert": Level(carelessness=0.025, shortlist=3),
    "champion": Level(plies=2),
}
USUAL_PLIES, MAX_PLIES = 2, 4


def find_level(name: str) -> Level:
    if isinstance(name, str) and (found := LEVELS.get(name.strip().lower())):
        return found
    raise InvalidOptionError("unknown_level", name=excerpt(name), choices=tuple(LEVELS))
