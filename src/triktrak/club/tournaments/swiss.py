"""Pairing a round of a Swiss. A bye is a match against one more player, who is nobody."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice

from .lookahead import graph_of, has_rounds, toggled
from .matching import Edge, cheapest_matching, perfect_matchings
from .pairing import Entrant, Pairing, Place, Progress

_MOST_TRIED = 60  # pairings of a round, in looking for one that leaves the later rounds free
_TIER = 1 << 20  # more than any one kind of cost can add up to


def usual_rounds(players: int) -> int:
    """Return the number of rounds that leaves at most one player unbeaten."""
    return max((players - 1).bit_length(), 1)


def pair_round(
    entrants: Sequence[Entrant], earlier: Sequence[Pairing], rounds: int
) -> list[Pairing]:
    """Pair the next of so many rounds. The leaders have the first board, and a bye the last."""
    number = max((each.place.round for each in earlier), default=0) + 1
    wins = Counter(each.winner for each in earlier if each.winner)
    ranked = sorted(entrants, key=lambda each: (-wins[each.member], each.seed))
    field: list[str | None] = [each.member for each in ranked if not each.is_withdrawn]
    field += [None] * (len(field) % 2)
    met = Counter(frozenset(each.players) for each in earlier)
    edges = combinations(range(len(field)), 2)
    meetings = {(a, b): met[frozenset((field[a], field[b]))] for a, b in edges}
    costs = _costs(field, earlier, wins)
    fresh = {edge: cost for edge, cost in costs.items() if not meetings[edge]}
    matching = _farsighted(fresh, len(field), rounds - number) or cheapest_matching(
        {edge: meetings[edge] * _TIER**4 + cost for edge, cost in costs.items()}
    )
    matching.sort(key=lambda edge: field[edge[1]] is None)
    return [
        Pairing.of(Place(number, board), field[first], field[second])
        for board, (first, second) in enumerate(matching, 1)
    ]


def _costs(
    field: list[str | None], earlier: Sequence[Pairing], wins: Counter[str]
) -> dict[Edge, int]:
    """Say how far each pair is from the ideal.

    The bye is for one who has played the most matches, and then has the fewest wins. After that
    players should have equal wins, and the top half of a group should meet its bottom half.
    """
    played = Counter(
        player for each in earlier if each.progress is Progress.PLAYED for player in each.players
    )
    most = max(played.values(), default=0)
    scores = [wins[player] for player in field if player]
    groups, costs = Counter(scores), {}
    for a, b in combinations(range(len(field)), 2):
        if field[b] is None:
            costs[a, b] = ((most - played[field[a]]) * _TIER + scores[a]) * _TIER**2 + b - a
        elif gap := scores[a] - scores[b]:
            costs[a, b] = gap**2 * _TIER + b - a
        else:
            costs[a, b] = abs(b - a - groups[scores[a]] // 2)
    return costs


def _farsighted(fresh: Mapping[Edge, int], size: int, later: int) -> list[Edge] | None:
    """Return the cheapest round with no rematch, of those after which the most such can follow."""
    if not size:
        return None
    graph = graph_of(fresh, size)
    for wanted in range(later, 0, -1):
        if has_rounds(graph, wanted + 1):
            for matching in islice(perfect_matchings(fresh, size), _MOST_TRIED):
                if has_rounds(toggled(graph, matching), wanted):
                    return matching
    return next(perfect_matchings(fresh, size), None)
