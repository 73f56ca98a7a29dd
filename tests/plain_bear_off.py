"""Bear-offs solved by plain recursion over every legal play. It imports nothing from triktrak.

A side is a sorted tuple of the points that its checkers are on. The players are 0 and 1, and the
owner of a cube in the centre is None.
"""

from functools import cache

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]


def steps(side, die):
    """Every side that one die can leave."""
    if not side:
        return {side}
    movable = {point for point in side if point >= die} or {max(side)}
    found = set()
    for point in movable:
        rest = list(side)
        rest.remove(point)
        found.add(tuple(sorted([*rest, point - die] if point > die else rest)))
    return found


@cache
def plays(side, roll):
    """Every side that a roll can leave. In a bear-off, each die can always be played."""
    found = set()
    for dice in [roll * 2] if roll[0] == roll[1] else [roll, roll[::-1]]:
        sides = {side}
        for die in dice:
            sides = {after for before in sides for after in steps(before, die)}
        found |= sides
    return tuple(found)


class BearOff:
    """`worth(points)` is what it is worth to player 0 to win so many points, or to lose them.

    Player p may double a cube that is below `caps[p]`. In `money` play, worth is in proportion to
    the cube. The player `last_roll` has one more roll after the other has finished.
    """

    def __init__(self, worth, caps, money=False, jacoby=False, checkers=15, last_roll=None):
        self.caps, self.money, self.jacoby = caps, money, jacoby
        self.checkers, self.last_roll = checkers, last_roll
        self.worth = cache(lambda player, points: -worth(-points) if player else worth(points))
        self.held, self.decided = cache(self._held), cache(self._decided)

    def _held(self, player, mine, theirs, value, owner):
        """The worth to the player on roll, if it does not double now."""
        if self.money and value > 2:
            return value / 2 * self.held(player, mine, theirs, 2, owner)
        total = 0
        for roll in ROLLS:
            best = max(self.after(player, left, theirs, value, owner) for left in plays(mine, roll))
            total += best if roll[0] == roll[1] else 2 * best
        return total / 36

    def _decided(self, player, mine, theirs, value, owner):
        held = self.held(player, mine, theirs, value, owner)
        if owner == 1 - player or value >= self.caps[player]:
            return held
        taken = self.held(player, mine, theirs, 2 * value, 1 - player)
        return max(held, min(taken, self.worth(player, value)))

    def after(self, player, left, theirs, value, owner):
        """The worth to a player who has just moved."""
        if theirs and (left or self.last_roll == 1 - player):
            return -self.decided(1 - player, theirs, left, value, owner)
        gammon = self.checkers in (len(left), len(theirs)) and not (self.jacoby and owner is None)
        return self.worth(player, (bool(theirs) - bool(left)) * value * (2 if gammon else 1))
