"""Where the shipped nets are, and the name under which a review records its engine."""

import hashlib
import json
from functools import cache
from pathlib import Path

from ..rules.ruleset import Ruleset
from ..rules.variants import RULESETS, find_game, find_ruleset
from .host import BUILT, IN_BROWSER

# Raise this when a change to the search or to the rating alters what a review says.
SEARCH_VERSION = 2

NAMES_FILE = "names.json"  # It lets a browser name a net without downloading it.
_NETS = Path(__file__).with_name("nets")


def shipped_path(rules: Ruleset) -> Path | None:
    """Return the file of the shipped net for some rules, or None if there is none.

    Of the games that move alike and have a net, it picks the one whose scoring is nearest.
    """
    rules = rules.of_game(1)
    paths = {
        other: path
        for other in RULESETS.values()
        if type(other) is type(rules) and other.checkers == rules.checkers
        if (path := _NETS / f"{other.name}.safetensors").exists()
    }

    def distance(other: Ruleset) -> int:
        return sum(abs(a - b) for a, b in zip(other.scores, rules.scores, strict=True))

    return paths[min(paths, key=distance)] if paths else None


def net_path(name: str) -> Path:
    """Return the shipped net's file if `name` names some rules, and else `name` as a path."""
    if not find_game(name.partition("+")[0]):
        return Path(name)
    return shipped_path(find_ruleset(name)) or _NETS / f"{name.lower()}.safetensors"


def engine_name(net: Path) -> str:
    """Return the search's version and the start of the net's hash, like `2-6f3a90`."""
    return f"{SEARCH_VERSION}-{hashlib.sha256(net.read_bytes()).hexdigest()[:6]}"


@cache
def shipped_name(rules: str) -> str:
    if IN_BROWSER:
        return str(json.loads((BUILT / NAMES_FILE).read_bytes())[net_path(rules).name])
    return engine_name(net_path(rules))
