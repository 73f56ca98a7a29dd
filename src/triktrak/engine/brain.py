"""Which net judges a game, and all else that kernels need for it."""

import threading
from functools import cache
from pathlib import Path

from ..rules.ruleset import Ruleset
from ..rules.variants import RULESETS
from .boards import kernel_rules
from .editions import net_path
from .endings import NO_ENDINGS, TABLED_CHECKERS, exact_endings
from .errors import NetError
from .kernels.layout import Brain, Endings, Nets, aligned_copy
from .net import Net
from .scout import scout_tables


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


def shipped_net(rules: Ruleset) -> Net:
    return _loaded(net_path(rules.name))


@cache
def _loaded(path: Path) -> Net:
    return Net.load(path)
