"""What players see on a board: the mover's points, primes, blots and the like."""

from itertools import groupby

from ..rules.board import BAR, HEAD, HOME_POINTS, OFF, Board, rearmost
from ..rules.ruleset import Ruleset

FAR_HOME = BAR - HOME_POINTS  # the first point of the opponent's home


class BoardFeatures:
    def __init__(self, rules: Ruleset, board: Board) -> None:
        mine = board.mine
        self._rules, self.board, self.in_contact = rules, board, rules.in_contact(board)
        # An enemy checker has yet to pass these points. They are in the order of its track.
        self.contested = [*map(rules.facing, range(OFF + 1, rearmost(board.theirs)))]
        self.pins = {*map(rules.facing, board.their_pinned)}
        self.points = {*filter(self.holds, self.contested)}
        self.blots = {at for at in self.contested if mine[at]} - self.points - board.my_pinned
        self.anchors = {point for point in self.points if point >= FAR_HOME and rules.has_bar}
        self.has_lone_mother = HEAD in self.blots
        # With no bar, contact does not stop the run for home.
        self.is_homing = not rules.has_bar and rearmost(mine) <= 2 * HOME_POINTS
        self.back = sum(mine[FAR_HOME:])
        self.back_points = sum(map(bool, mine[FAR_HOME:]))
        self.buried = mine[1] + mine[2]
        self.off, self.hit = mine[OFF], board.theirs[BAR]
        self.outside = sum(mine[HOME_POINTS + 1 :])
        self.pips_to_home = sum(pips * n for pips, n in enumerate(mine[HOME_POINTS:]))
        self.gaps = mine[1 : HOME_POINTS + 1].count(0)

    def holds(self, point: int) -> bool:
        return self.board.mine[point] >= self._rules.closing_count or point in self.pins

    @property
    def prime(self) -> int:
        runs = groupby(self.contested, self.points.__contains__)
        return max((len(list(run)) for is_held, run in runs if is_held), default=0)
