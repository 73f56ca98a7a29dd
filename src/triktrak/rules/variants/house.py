"""House rules. Each is a word that follows the name of a game, as in `tavla+opening-dice`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..errors import InvalidOptionError, excerpt
from ..ruleset import Ruleset

# This maps each field of a ruleset that players may choose to its value under each word.
Choices = dict[str, dict[str, Any]]


def house_choices(rules: Ruleset) -> Choices:
    """Return the house rules that make sense in a game, or in every game of a rotation."""
    games = rules.rotation or (rules,)
    scorings = rules.scorings.items()
    choices: Choices = {
        "scores": {word: each for word, each in scorings if all(word in g.scorings for g in games)},
        "fresh_first_roll": {"fresh-roll": True, "opening-dice": False},
    }
    if all(game.has_bar for game in games):
        choices["bans_hit_and_run"] = {"hit-and-run": False, "no-hit-and-run": True}
    if rules.rotation:
        choices["rotation"] = {
            f"{game.game}-first": games[at:] + games[:at] for at, game in enumerate(games)
        }
    if rules.offers_last_roll:
        choices["has_last_roll"] = {"no-last-roll": False, "last-roll": True}
    return choices


def with_house_rules(rules: Ruleset, words: Sequence[str]) -> Ruleset:
    """Return the rules with some house rules applied.

    A word that changes nothing is left out of the name, so that equal rules have equal names.
    """
    choices = house_choices(rules)
    known = tuple(word for values in choices.values() for word in values)
    for word in words:
        if word not in known:
            raise InvalidOptionError(
                "unknown_house_rule", name=excerpt(word), rules=rules.name, choices=known
            )
    for field, values in choices.items():
        chosen = [word for word in values if word in words]
        if chosen[1:]:
            raise InvalidOptionError("either_option", first=chosen[0], second=chosen[1])
        if chosen and (value := values[chosen[0]]) != getattr(rules, field):
            rules = replace(rules, name=f"{rules.name}+{chosen[0]}", **{field: value})
    words = [word for word in words if word not in choices.get("rotation", ())]
    return replace(rules, rotation=tuple(with_house_rules(game, words) for game in rules.rotation))


def from_game(rules: Ruleset, number: int) -> str:
    """Return the name of the rules for a new series that starts at this game of a rotation."""
    if not rules.rotation:
        return rules.name
    words = [word for word in rules.name.split("+") if not word.endswith("-first")]
    return "+".join([*words, f"{rules.of_game(number).game}-first"])
