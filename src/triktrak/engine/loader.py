"""Loading the net for a game, and building the `Model` that kernels evaluate with."""

import threading
from functools import cache
from pathlib import Path

from ..rules.ruleset import Ruleset
from ..rules.variants import RULESETS
from .bearoff.tables import NO_TABLES, TABLED_CHECKERS, bearoff_tables, may_reach_tables
from .boards import kernel_rules
from .errors import NetError
from .host import IN_BROWSER
from .kernels.layout import BearoffTables, Bytes, Model, Nets, aligned_copy
from .net import Net
from .policy import policy_tables
from .shipped import net_path


def build_model(net: Net, rules: Ruleset, tables: BearoffTables | None = None) -> Model:
    if tables is None:
        tables = bearoff_tables() if rules.checkers == TABLED_CHECKERS else NO_TABLES
    return Model(net.packed, policy_tables(net, rules), tables, kernel_rules(rules))


class ThreadLocalModel(threading.local):
    """A copy of the weights for each thread, because cores that share them slow each other."""

    def __init__(self, model: Model) -> None:
        weights, factors, *shapes = model.nets
        nets = Nets._make([aligned_copy(weights), aligned_copy(factors), *shapes])
        self.model = model._replace(nets=nets, policies=aligned_copy(model.policies))

    def model_for(self, boards: Bytes) -> Model:
        """Return the model for a kernel that looks at most one play by each side past `boards`."""
        return self.model


class LateTablesModel(ThreadLocalModel):
    """A model that gets the bear-off tables only when a search comes near them."""

    def model_for(self, boards: Bytes) -> Model:
        if self.model.tables is NO_TABLES and may_reach_tables(boards):
            self.model = self.model._replace(tables=bearoff_tables())
        return self.model


def local_model(net: Net, rules: Ruleset, tables: BearoffTables | None) -> ThreadLocalModel:
    """Return a search's model. In a browser, a game starts without downloading the tables."""
    if IN_BROWSER and tables is None and rules.checkers == TABLED_CHECKERS:
        return LateTablesModel(build_model(net, rules, NO_TABLES))
    return ThreadLocalModel(build_model(net, rules, tables))


def check_suits(net: Net, rules: Ruleset) -> Net:
    """Return the net, or raise NetError if its inputs mean something else under these rules."""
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
