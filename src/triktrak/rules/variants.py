"""The games that can be played, by name."""

from dataclasses import replace

from .errors import InvalidOptionError, excerpt
from .ruleset import Ruleset

BACKGAMMON = Ruleset(
    name="backgammon",
    start=((24, 2), (13, 5), (8, 3), (6, 5)),
    scores=(1, 2, 2, 3, 3),
    fresh_first_roll=False,
    numbered_in_lines=False,
    has_cube=True,
)
TRIKTRAK = replace(
    BACKGAMMON,
    name="triktrak",
    scores=(1, 2, 4, 4, 8),
    fresh_first_roll=True,
    numbered_in_lines=True,
    has_cube=False,
)
RULESETS = {rules.name: rules for rules in (TRIKTRAK, BACKGAMMON)}


def find_ruleset(rules: str | Ruleset) -> Ruleset:
    if isinstance(rules, Ruleset):
        return rules
    if isinstance(rules, str) and (found := RULESETS.get(rules.strip().lower())):
        return found
    raise InvalidOptionError("unknown_rules", name=excerpt(rules), choices=tuple(RULESETS))
