"""The players of a duel, by the names that people type."""

import os
import re
from contextlib import ExitStack
from typing import Protocol

import numpy as np

from ..engine.bot import Bot
from ..engine.kernels.layout import Bytes, Integers, workspace
from ..engine.kernels.search import play_at_random
from ..engine.levels import LEVELS, MAX_PLIES, Level
from ..engine.net import Net, net_path, shipped_net
from ..engine.search import Search
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.ruleset import Ruleset
from .gnubg import MAX_GNUBG_PLIES, Gnubg

_WITH_DEPTH = re.compile(r"(?:(.*):)?([0-9]{1,3})-?ply", re.IGNORECASE)


class Player(Protocol):
    @property
    def plies(self) -> int:
        """How deep it looks, as a guide to how slow it is."""

    def play(self, boards: Bytes, rolls: Integers, rng: np.random.Generator) -> None:
        """Replace each board by the result of its roll, seen by the next player."""


class RandomPlayer:
    plies = 0

    def play(self, boards: Bytes, rolls: Integers, rng: np.random.Generator) -> None:
        play_at_random(workspace(), boards, rolls, rng.integers(2**62, size=len(boards)))


def find_player(text: str, rules: Ruleset, cleanup: ExitStack) -> Player:
    """A level, `random`, or a depth; or gnubg, a ruleset's net or a net file, with `:N-ply`."""
    if text.lower() == "random":
        return RandomPlayer()
    if level := LEVELS.get(text.lower()):
        return Bot(Search(shipped_net(rules), rules), level)
    depth = _WITH_DEPTH.fullmatch(text)
    source, plies = (depth[1] or rules.name, int(depth[2])) if depth else (text, 0)
    is_gnubg = source.lower() == "gnubg"
    if plies > (limit := MAX_GNUBG_PLIES if is_gnubg else MAX_PLIES):
        raise InvalidOptionError("bad_plies", text=plies, limit=limit)
    if is_gnubg:
        return Gnubg(plies, cleanup)
    path = net_path(source)
    if not (path.suffix or os.path.isfile(path)):  # noqa: PTH113 (this one never raises)
        raise InvalidOptionError("unknown_player", name=excerpt(text), levels=", ".join(LEVELS))
    return Bot(Search(Net.load(path), rules), Level(plies))
