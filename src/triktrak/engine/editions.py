"""Where the shipped nets are, and the name by which a review knows the engine that made it."""

import hashlib
from functools import cache
from pathlib import Path

from ..rules.ruleset import Ruleset
from ..rules.variants import RULESETS, find_ruleset

# Raise this when a change to the search or to the rating alters what a review says.
SEARCH_VERSION = 2

_NETS = Path(__file__).with_name("nets")


def shipped_path(rules: Ruleset) -> Path | None:
    """Of the games that move alike and have a net, that of the one whose score is nearest."""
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
    """The file of the net shipped for these rules; any other name is a path."""
    if name.lower().partition("+")[0] not in RULESETS:
        return Path(name)
    return shipped_path(find_ruleset(name)) or _NETS / f"{name.lower()}.safetensors"


def engine_name(net: Path) -> str:
    """The version of the search and the start of the net's hash, like `2-6f3a90`."""
    return f"{SEARCH_VERSION}-{hashlib.sha256(net.read_bytes()).hexdigest()[:6]}"


@cache
def shipped_name(rules: str) -> str:
    return engine_name(net_path(rules))
