"""A fixed set of decisions that measures a net in training, for the learning curve."""

from itertools import count

import numpy as np

from ..engine.boards import are_over, to_array
from ..engine.kernels.layout import ROLL_CHANCES, ROLLS
from ..engine.loader import shipped_net
from ..engine.net import Net
from ..engine.search import Search
from ..rules.internal import board_of
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from .hard_starts import hard_start

_DECISIONS = 1000


class ValidationSet:
    """Decisions from the shipped net's self-play, with each play's cost by that net at 1 ply."""

    def __init__(self, rules: Ruleset, is_hard: bool = False) -> None:
        judge, rng = Search(shipped_net(rules), rules), np.random.default_rng(0)
        self._rules = rules
        self._rolls = rng.choice(ROLLS, _DECISIONS, p=ROLL_CHANCES)
        self._costs: list[dict[bytes, float]] = []
        usual = to_array(board_of(Position.start(rules)))
        starts = (hard_start(rng) if is_hard else usual for _ in count())
        board = next(starts)
        boards = []
        for roll in self._rolls:
            found = judge.rank(board, roll, plies=1)
            costs = (found.equities[0] - found.equities).tolist()
            self._costs.append(dict(zip(map(bytes, found.results), costs, strict=True)))
            boards.append(board)
            board = next(starts) if are_over(rules, found.results[0]) else found.results[0]
        self._boards = np.array(boards)

    def error(self, net: Net) -> float:
        """Return 500 times the mean equity that the net's 0-ply plays give up."""
        results = self._boards.copy()
        Search(net, self._rules).play_best(results, self._rolls)
        lost = sum(costs[bytes(result)] for costs, result in zip(self._costs, results, strict=True))
        return 500 * lost / _DECISIONS
