"""The match equity table: the chance of winning a match from each score.

Near the end of a match the chances are measured, by the engine's rollouts at each score. Elsewhere
they are computed a game at a time, from the net's evaluation of the start and the cube model.
"""

import json
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from ..rules.cube import Cube
from ..rules.internal import board_of
from ..rules.match import Match
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes
from .bearoff.tables import NO_TABLES
from .boards import to_array
from .kernels.layout import OUTCOMES, workspace
from .kernels.search import evaluate_boards
from .loader import build_model, shipped_net
from .payoffs import Payoffs, lay_out

# What the trailer needs, what the leader needs, and whether it is the Crawford game.
Score = tuple[int, int, bool]

MEASURED = Path(__file__).with_name("nets") / "match_tables.json"


class MatchTable:
    """A match equity table. It stores the trailer's chances, so tiny ones stay precise."""

    def __init__(self, rules: Ruleset, cube: Cube | None, known: dict[Score, float]) -> None:
        self.rules, self.cube, self.known = rules, cube, known

    def chance(self, match: Match) -> float:
        """Return the first player's chance of winning the match, before a game begins."""
        mine, theirs = match.needs
        if mine == theirs:
            return 0.5
        if mine < theirs:
            return 1 - self.chance(match.swapped())
        score = mine, theirs, match.crawford and bool(self.cube)
        if score not in self.known:
            for earlier in self.scores(mine, theirs):
                if earlier not in self.known:
                    self.known[earlier] = self._modelled(match_at(*earlier))
        return self.known[score]

    def scores(self, trailer_needs: int, leader_needs: int) -> list[Score]:
        """List all scores up to these needs, each after the scores that a game can lead to."""
        return [
            (trailer, leader, crawford)
            for leader in range(1, leader_needs + 1)
            for crawford in ((False, True) if leader == 1 and self.cube else (False,))
            for trailer in range(leader + 1, trailer_needs + 1)
        ]

    def payoffs(self, stakes: Stakes) -> Payoffs:
        assert stakes.match
        match = stakes.match
        mine, theirs = match.needs
        if mine < theirs:
            return self.payoffs(stakes.swapped()).turned()
        base = 0.5 if mine == theirs else 0.0

        @cache
        def worth(points: int) -> float:
            if not points:  # A draw leaves this same score, whose worth is not yet known.
                return (worth(1) + worth(-1)) / 2
            after = match.after(points)
            return (self.chance(after) if after else float(points > 0)) - base

        return replace(lay_out(self.rules, stakes, worth), base=base)

    def _modelled(self, match: Match) -> float:
        payoffs = self.payoffs(Stakes(self.cube, match))
        model = build_model(shipped_net(self.rules), self.rules, NO_TABLES)
        start, equities = to_array(board_of(Position.start(self.rules)))[None], []
        for starter in (payoffs, payoffs.turned()):
            prospects = np.empty((1, OUTCOMES + starter.cube_columns), np.float32)
            evaluate_boards(workspace(), model, starter.states, start, prospects)
            equities.append(float(starter.undoubled(prospects)[0]))
        return payoffs.worth((equities[0] - equities[1]) / 2)


def match_at(mine: int, theirs: int, crawford: bool = False) -> Match:
    """Return a match in which the players need `mine` and `theirs` more points."""
    length = max(mine, theirs)
    return Match(length, (length - mine, length - theirs), crawford)


@cache
def match_table(rules: Ruleset, with_cube: bool) -> MatchTable:
    tables = json.loads(MEASURED.read_text())["tables"] if MEASURED.exists() else {}
    rows = tables.get(table_name(rules, with_cube), {}).get("rows", ())
    known = {(trailer, leader, crawford): chance for trailer, leader, crawford, chance, _ in rows}
    return MatchTable(rules, Cube() if with_cube else None, known)


def table_name(rules: Ruleset, with_cube: bool) -> str:
    return f"{rules.name}, {'with' if with_cube else 'without'} the cube"


@lru_cache(maxsize=4096)
def payoffs_at(rules: Ruleset, stakes: Stakes) -> tuple[Payoffs, Payoffs]:
    """Return the payoffs of the player on roll, and of the other."""
    if stakes.match:
        payoffs = match_table(rules, bool(stakes.cube)).payoffs(stakes)
    else:
        payoffs = lay_out(rules, stakes, float)
    return payoffs, payoffs.turned()
