"""Which net judges a game, and all else that kernels need for it."""

import threading
from functools import cache
from pathlib import Path

from ..rules.errors import NetError
from ..rules.ruleset import Ruleset
from ..rules.variants import RULESETS, find_ruleset
from .boards import kernel_rules
from .endings import NO_ENDINGS, TABLED_CHECKERS, exact_endings
from .kernels.layout import Brain, Endings, Nets, aligned_copy
from .net import Net
from .scout import scout_tables

_NETS = Path(__file__).with_name("nets")


def brain_of(net: Net, rules: Ruleset, endings: Endings | None = None) -> Brain:
    if endings is None:
        endings = exact_endings() if rules.checkers == TABLED_CHECKERS else NO_ENDINGS
    return Brain(net.packed, scout_tables(net, rules), endings, kernel_rules(rules))


class ThreadsOwn(threading.local):
    """A copy of the weights for each thread: cores that read the same ones slow each other."""

    def __init__(self, brain: Brain) -> None:
        weights, factors, *shapes = brain.nets
        nets = Nets._make([aligned_copy(weights), aligned_copy(factors), *shapes])
        self.brain = brain._replace(nets=nets, scouts=aligned_copy(brain.scouts))


def check_suits(net: Net, rules: Ruleset) -> Net:
    """Raise if a net was trained on inputs that mean something else under these rules."""
    taught = (
        RULESETS.get(str(net.recipe[-1].get("rules")).partition("+")[0]) if net.recipe else None
    )
    if (
        taught
        and type(kernel_rules(taught)).encode_side is not type(kernel_rules(rules)).encode_side
    ):
        raise NetError("net_of_other_game", taught=taught.name, rules=rules.game)
    return net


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


def shipped_net(rules: Ruleset) -> Net:
    return _loaded(net_path(rules.name))


@cache
def _loaded(path: Path) -> Net:
    return Net.load(path)
