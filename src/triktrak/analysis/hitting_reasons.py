"""Why one play beats another, in the games in which a lone checker is hit."""

from collections.abc import Iterator

from ..rules.board import BAR
from ..rules.internal import position_after
from ..rules.position import Play
from .board_features import FAR_HOME, BoardFeatures
from .reasons import PlayPair, Reason, points_held, reason, tidiness, ways_to_hit

_POINT_WEIGHTS = {2: 0.4, 3: 0.7, 4: 0.9, 5: 1, 6: 1, 7: 0.8, 8: 0.6, 9: 0.45, 13: 0.5, 23: 0.5}
_POINT_WEIGHTS |= dict.fromkeys(range(18, 23), 0.85) | {24: 0.5}
_TRIFLING_SHOTS = 1  # Such a gap is hardly ever why a play is wrong.


def hitting(pair: PlayPair) -> Iterator[Reason]:
    _, best, made, before, good, bad = pair
    hits = [*_hits(best, made)]
    yield from hits
    yield from _shots(pair, has_gain=bool(hits))
    yield from _back_checkers(good, bad, position_after(best).pips[::-1])
    if pair.keep_contact:
        yield from points_held(pair, _POINT_WEIGHTS)
        yield from tidiness(pair)
        yield from _distribution(before, good, bad)


def _hits(best: Play, made: Play) -> Iterator[Reason]:
    good, bad = ({step.target for step in play.steps if step.hit} for play in (best, made))
    if good - bad:
        weight = 1.3 if len(good) > len(bad) else 0.7
        yield reason(weight, "hit", "hits", points=sorted(good - bad, reverse=True))
    elif bad - good:
        yield reason(0.6, "hit", "needless_hit", points=sorted(bad - good, reverse=True))


def _shots(pair: PlayPair, has_gain: bool) -> Iterator[Reason]:
    shots = pair.shots()
    good, bad = map(ways_to_hit, shots)
    if good < bad and (not good or bad - good > _TRIFLING_SHOTS):
        # A checker that is hit in the enemy's home loses little.
        costly = ways_to_hit(shots[1], range(FAR_HOME)) - ways_to_hit(shots[0], range(FAR_HOME))
        weight = min(0.15 + costly / 12 + (bad - good) / 200 + 0.15 * (not good), 1.4)
        yield reason(weight, "risk", "shots" if good else "safe", best=good, made=bad)
    elif good > bad + 3:
        yield reason(0.6 if has_gain else 0.3, "risk", "bolder", best=good, made=bad)


def _back_checkers(
    good: BoardFeatures, bad: BoardFeatures, pips: tuple[int, int]
) -> Iterator[Reason]:
    race, leads = {"mine": pips[0], "theirs": pips[1]}, pips[0] < pips[1]
    counts = {"best": good.back, "made": bad.back}
    if good.in_contact != bad.in_contact:
        yield reason(1.1, "back", "keeps_contact" if good.in_contact else "breaks_contact", **race)
    elif good.back < bad.back:
        yield reason(0.7 if leads else 0.45, "back", "runs", **counts, **race)
    elif good.back > bad.back and good.in_contact:
        yield reason(0.4 if leads else 0.7, "back", "stays", **counts, **race)
    elif good.back_points > bad.back_points and not good.board.mine[BAR] and good.in_contact:
        yield reason(0.45, "back", "splits", best=good.back_points, made=bad.back_points)


def _distribution(
    before: BoardFeatures, good: BoardFeatures, bad: BoardFeatures
) -> Iterator[Reason]:
    empty = {point for point in (4, 5, 7) if not before.board.mine[point] + bad.board.mine[point]}
    if slots := good.blots & empty:
        yield reason(0.4, "slot", "slots", points=sorted(slots, reverse=True))
    tallest = max(range(1, BAR), key=bad.board.mine.__getitem__)
    heights = {"best": good.board.mine[tallest], "made": bad.board.mine[tallest]}
    if heights["made"] > max(heights["best"], 4):
        yield reason(0.3, "stack", "stack", points=[tallest], **heights)
