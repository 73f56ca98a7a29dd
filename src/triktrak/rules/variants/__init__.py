"""The games that can be played, by name. `docs/variants.md` shows how to add one."""

import re
from functools import lru_cache

from ..errors import InvalidOptionError, excerpt
from ..ruleset import Ruleset
from .backgammon import BACKGAMMON, HYPERGAMMON, NACKGAMMON, PORTES, TAKHTEH, TAVLA, TRIKTRAK
from .fevga import FEVGA
from .house import with_house_rules
from .long_nardy import LONG_NARDY
from .plakoto import PLAKOTO
from .tavli import TAVLI

__all__ = [
    "BACKGAMMON",
    "OTHER_NAMES",
    "RULESETS",
    "TRIKTRAK",
    "find_game",
    "find_ruleset",
    "find_single_game",
]

RULESETS = {
    rules.name: rules
    for rules in (
        TRIKTRAK,
        BACKGAMMON,
        LONG_NARDY,
        TAVLA,
        TAKHTEH,
        TAVLI,
        PORTES,
        PLAKOTO,
        FEVGA,
        NACKGAMMON,
        HYPERGAMMON,
    )
}
# These are near kin, which are played here by the rules of the game that they name.
OTHER_NAMES = {"shesh-besh": TAVLA, "tapa": PLAKOTO, "mahbusa": PLAKOTO, "moultezim": FEVGA}
_LONGEST_NAME = 200


def find_game(name: str) -> Ruleset | None:
    """Return the game that has this name, or this other name. No house rules may follow."""
    name = re.sub(r"[_\s]+", "-", name.strip().lower())
    return RULESETS.get(name) or OTHER_NAMES.get(name)


def find_ruleset(rules: str | Ruleset) -> Ruleset:
    """Return the rules for a game's name, which house rules may follow."""
    if isinstance(rules, Ruleset):
        return rules
    if isinstance(rules, str) and len(rules) <= _LONGEST_NAME and (found := _named(rules)):
        return found
    raise InvalidOptionError("unknown_rules", name=excerpt(rules), choices=tuple(RULESETS))


def find_single_game(name: str) -> Ruleset:
    """Return the rules for a name. Raise for a rotation, which no single net can play."""
    if (rules := find_ruleset(name)).rotation:
        choices = tuple(game.name for game in rules.rotation)
        raise InvalidOptionError("several_games", rules=rules.game, choices=choices)
    return rules


@lru_cache(maxsize=256)
def _named(text: str) -> Ruleset | None:
    # A plus sign that was typed into an address arrives as a space.
    words = re.split(r"[+,\s]+", text.strip().lower().replace("_", "-"))
    for length in (1, 2):
        if game := find_game("-".join(words[:length])):
            return with_house_rules(game, words[length:]) if words[length:] else game
    return None
