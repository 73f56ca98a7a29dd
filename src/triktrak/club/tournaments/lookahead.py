"""Whether some more rounds can be paired with no rematch.

Six players who have each met three others may be left as two groups of three who have not met, and
then no fourth round can be paired. Deciding this is NP-hard, so the search has a limit.
"""

from collections.abc import Iterable, Iterator

from .matching import Edge

Graph = tuple[int, ...]  # for each vertex, a bit for each vertex that it may still meet

_MOST_STEPS = 20_000  # for one question


def graph_of(edges: Iterable[Edge], size: int) -> Graph:
    return toggled((0,) * size, edges)


def toggled(graph: Graph, edges: Iterable[Edge]) -> Graph:
    """Add the edges that a graph lacks, and take away those that it has."""
    rows = list(graph)
    for first, second in edges:
        rows[first] ^= 1 << second
        rows[second] ^= 1 << first
    return tuple(rows)


def has_rounds(graph: Graph, rounds: int) -> bool:
    """Return whether the graph was found to hold so many perfect matchings that share no edge."""
    return _Search().has_rounds(graph, rounds)


class _Search:
    def __init__(self) -> None:
        self.steps = _MOST_STEPS
        self.dead_ends: set[Graph] = set()

    def has_rounds(self, graph: Graph, rounds: int) -> bool:
        least = min(row.bit_count() for row in graph)
        # By Dirac's theorem, a round can be paired while everyone may still meet half the field.
        if not rounds or 2 * (least - rounds + 1) >= len(graph):
            return True
        if least < rounds or graph in self.dead_ends or _has_odd_group(graph):
            return False
        everyone = (1 << len(graph)) - 1
        vertex = min(range(len(graph)), key=lambda each: graph[each].bit_count())
        other = next(_bits(graph[vertex]))
        # The order of the rounds is of no account, so that edge is in the first round or in none.
        for rest in self._matchings(graph, everyone ^ 1 << vertex ^ 1 << other):
            if self.has_rounds(toggled(graph, [(vertex, other), *rest]), rounds - 1):
                return True
        if self.steps > 0 and self.has_rounds(toggled(graph, [(vertex, other)]), rounds):
            return True
        self.dead_ends.add(graph)
        return False

    def _matchings(self, graph: Graph, free: int) -> Iterator[list[Edge]]:
        if not free:
            yield []
            return
        vertex = min(_bits(free), key=lambda each: (graph[each] & free).bit_count())
        for other in _bits(graph[vertex] & free):
            self.steps -= 1
            if self.steps <= 0:
                return
            for rest in self._matchings(graph, free ^ 1 << vertex ^ 1 << other):
                yield [(vertex, other), *rest]


def _has_odd_group(graph: Graph) -> bool:
    """Return whether some odd number of vertices can meet only each other."""
    unseen = (1 << len(graph)) - 1
    while unseen:
        group, grown = 0, unseen & -unseen
        while new := grown & ~group:
            group = grown
            for vertex in _bits(new):
                grown |= graph[vertex]
        if group.bit_count() % 2:
            return True
        unseen ^= group
    return False


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask).bit_length() - 1
        mask ^= lowest
