"""The schedule of a round robin. A player who sits a round out has no pairing in it."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import combinations, count

from .matching import Edge, cheapest_matching
from .pairing import Pairing, Place


def schedule(players: Sequence[str]) -> list[Pairing]:
    """Pair everyone with everyone in the fewest rounds, by the circle method."""
    field: list[str | None] = [*[None] * (len(players) % 2), *players]
    fixed, *circle = field
    pairings = []
    for number in range(1, len(circle) + 1):
        seats = [fixed, *circle]
        pairs = [(seats[index], seats[-1 - index]) for index in range(len(seats) // 2)]
        for board, pair in enumerate(filter(all, pairs), 1):
            pairings.append(Pairing(Place(number, board), pair))
        circle = [circle[-1], *circle[:-1]]
    return pairings


def extended(
    players: Sequence[str], pairings: Sequence[Pairing], begun: Container[int]
) -> list[Pairing]:
    """Return a schedule that takes in new players. Rounds that have `begun` keep their matches.

    The others keep theirs too, unless a new arrangement is shorter.
    """
    kept = [each for each in pairings if each.place.round in begun]
    choices = _filled(players, pairings), _filled(players, kept) if kept else schedule(players)
    return min(choices, key=lambda choice: max(each.place.round for each in choice))


def _filled(players: Sequence[str], kept: Sequence[Pairing]) -> list[Pairing]:
    """Add the missing matches, giving each round to those who have the most still to place."""
    met = {frozenset(each.players) for each in kept}
    missing: list[Edge] = [
        (a, b)
        for a, b in combinations(range(len(players)), 2)
        if frozenset((players[a], players[b])) not in met
    ]
    pairings, numbers = list(kept), count(1)
    while missing:
        number, load = next(numbers), Counter(vertex for edge in missing for vertex in edge)
        there = [each for each in kept if each.place.round == number]
        busy = {player for each in there for player in each.players}
        free = [(a, b) for a, b in missing if busy.isdisjoint((players[a], players[b]))]
        added = cheapest_matching({(a, b): -load[a] - load[b] for a, b in free})
        for board, (a, b) in enumerate(added, len(there) + 1):
            pairings.append(Pairing(Place(number, board), (players[a], players[b])))
        missing = sorted(set(missing).difference(added))
    return sorted(pairings, key=lambda each: each.place)
