"""The players of a duel, by the names that people type."""

import os
import re
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Protocol

from numpy.random import Generator

from ..engine.boards import kernel_rules
from ..engine.bot import Bot
from ..engine.kernels.layout import Bytes, Integers, workspace
from ..engine.kernels.search import play_at_random
from ..engine.levels import LEVELS, MAX_PLIES, Level
from ..engine.loader import check_suits, shipped_net
from ..engine.net import Net
from ..engine.search import Search
from ..engine.shipped import net_path
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes
from .gnubg import MAX_GNUBG_PLIES, Gnubg

_WITH_DEPTH = re.compile(r"(?:(.*):)?([0-9]{1,3})-?ply", re.IGNORECASE)


class Player(Protocol):
    @property
    def plies(self) -> int:
        """How deep the player searches, as a guide to how slow it is."""

    def play(self, boards: Bytes, rolls: Integers, stakes: Stakes, rng: Generator) -> None:
        """Replace each board by the result of its roll, seen by the next player."""

    def doubles(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool: ...

    def takes(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool:
        """Return whether to take a double. The board and the stakes are seen by the doubler."""


@dataclass(frozen=True)
class BotPlayer:
    search: Search
    level: Level

    @property
    def plies(self) -> int:
        return self.level.plies

    def play(self, boards: Bytes, rolls: Integers, stakes: Stakes, rng: Generator) -> None:
        self._bot(stakes).play(boards, rolls, rng)

    def doubles(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool:
        return self._bot(stakes).decide_cube(board, rng).doubles

    def takes(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool:
        return self._bot(stakes).decide_cube(board, rng).takes

    def _bot(self, stakes: Stakes) -> Bot:
        return Bot(self.search.under(stakes), self.level)


@dataclass(frozen=True)
class RandomPlayer:
    rules: Ruleset
    plies = 0

    def play(self, boards: Bytes, rolls: Integers, stakes: Stakes, rng: Generator) -> None:
        draws = rng.integers(2**62, size=len(boards))
        play_at_random(workspace(), kernel_rules(self.rules), boards, rolls, draws)

    def doubles(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool:
        return rng.random() < 0.5

    takes = doubles


def find_player(text: str, rules: Ruleset, cleanup: ExitStack) -> Player:
    """Return the player that `text` names.

    That is a level, `random`, or a depth such as `2-ply`. It may also be `gnubg`, the rules of a
    shipped net, or a net file, each with an optional `:N-ply`.
    """
    if text.lower() == "random":
        return RandomPlayer(rules)
    if level := LEVELS.get(text.lower()):
        return BotPlayer(Search(shipped_net(rules), rules), level)
    depth = _WITH_DEPTH.fullmatch(text)
    source, plies = (depth[1] or rules.name, int(depth[2])) if depth else (text, 0)
    is_gnubg = source.lower() == "gnubg"
    if plies > (limit := MAX_GNUBG_PLIES if is_gnubg else MAX_PLIES):
        raise InvalidOptionError("bad_plies", text=plies, limit=limit)
    if is_gnubg:
        return Gnubg(rules, plies, cleanup)
    path = net_path(source)
    if not (path.suffix or os.path.isfile(path)):  # noqa: PTH113 (this one never raises)
        raise InvalidOptionError("unknown_player", name=excerpt(text), levels=", ".join(LEVELS))
    return BotPlayer(Search(check_suits(Net.load(path), rules), rules), Level(plies))
