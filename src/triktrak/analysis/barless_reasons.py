"""Why one play beats another, in the games of pins and in those of blocks."""

from collections.abc import Iterator

from ..rules.board import BAR, HEAD
from ..rules.internal import board_of, position_after, ruleset_of
from ..rules.position import Position
from .board_features import FAR_HOME
from .reasons import PlayPair, Reason, points_held, reason, tidiness, ways_to_hit

# In games with pins, the points near one's own start give shelter. In games with blocks, the points
# in front of the opponent's head hold the opponent back, and those in its home are safe landings.
_SHELTERS = dict.fromkeys(range(13, HEAD), 0.6)
_BLOCKS = dict.fromkeys(range(6, 12), 0.85) | dict.fromkeys(range(13, HEAD), 0.7)
_A_REAL_GAP = 0.8
_DICE = range(1, 7)


def pinning(pair: PlayPair) -> Iterator[Reason]:
    before, good, bad = pair.before, pair.good, pair.bad
    gained = good.pins - bad.pins
    for code, points in (("keeps_pin", gained & before.pins), ("pins", gained - before.pins)):
        if points:  # the nearer to the opponent's start, the longer a pin lasts
            yield reason(1.5 - min(points) / HEAD, code, code, points=sorted(points, reverse=True))
    if bad.has_lone_mother and not good.has_lone_mother:
        yield reason(1.1, "mother", "mother")
    shots = pair.shots()
    best, made = map(ways_to_hit, shots)
    if best < _A_REAL_GAP * made:
        deep = [ways_to_hit(each, range(FAR_HOME, BAR)) for each in shots]
        weight = min(0.3 + (deep[1] - deep[0]) / 8 + (made - best) / 30, 1.4)
        yield reason(weight, "risk", "pin_shots" if best else "no_pin_shot", best=best, made=made)
    if pair.keep_contact:
        yield from points_held(pair, _SHELTERS)
        yield from tidiness(pair)


def blocking(pair: PlayPair) -> Iterator[Reason]:
    _, best, made, _, good, bad = pair
    if (heads := (good.board.mine[HEAD], bad.board.mine[HEAD]))[0] < heads[1]:
        yield reason(0.9, "head", "head", best=heads[0], made=heads[1])
    if not pair.keep_contact:
        return
    yield from points_held(pair, _BLOCKS)
    yield from tidiness(pair)
    after_best, after_made = (position_after(play) for play in (best, made))
    if dice := _stuck_on(after_best) - _stuck_on(after_made):
        yield reason(0.6 + 0.1 * len(dice), "stuck", "stops", dice=sorted(dice))
    if dice := _stuck_on(after_made.swapped()) - _stuck_on(after_best.swapped()):
        yield reason(0.35, "stuck", "stuck", dice=sorted(dice))


def _stuck_on(position: Position) -> set[int]:
    """Return the numbers with which the player on roll has no step."""
    if position.outcome:
        return set()
    return {die for die in _DICE if not ruleset_of(position).can_step(board_of(position), die)}
