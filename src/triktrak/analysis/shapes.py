"""What players see on a board: points, primes, blots and the like. All are the mover's."""

from itertools import groupby

from ..rules.board import BAR, HOME_POINTS, OFF, Board, rearmost
from ..rules.ruleset import Ruleset

FAR_HOME = BAR - HOME_POINTS  # the first point of the opponent's home


class Shape:
    def __init__(self, rules: Ruleset, board: Board) -> None:
        mine = board.mine
        self.board, self.in_contact = board, rules.in_contact(board)
        # The points that an enemy checker has yet to pass.
        self.contested = range(rules.facing(rearmost(board.theirs)) + 1, BAR)
        self.points = {point for point in self.contested if mine[point] > 1}
        self.blots = {point for point in self.contested if mine[point] == 1}
        self.anchors = {point for point in self.points if point >= FAR_HOME}
        self.back = sum(mine[FAR_HOME:])
        self.back_points = sum(map(bool, mine[FAR_HOME:]))
        self.buried = mine[1] + mine[2]
        self.off, self.hit = mine[OFF], board.theirs[BAR]
        self.outside = sum(mine[HOME_POINTS + 1 :])
        self.pips_to_home = sum(pips * n for pips, n in enumerate(mine[HOME_POINTS:]))
        self.gaps = mine[1 : HOME_POINTS + 1].count(0)

    @property
    def prime(self) -> int:
        runs = groupby(self.contested, self.points.__contains__)
        return max((len(list(run)) for is_held, run in runs if is_held), default=0)
