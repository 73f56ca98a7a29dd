"""The cheapest ways to pair off the vertices of a graph."""

import heapq
from collections.abc import Iterator, Mapping

Edge = tuple[int, int]  # the smaller vertex first


def cheapest_matching(costs: Mapping[Edge, int]) -> list[Edge]:
    """Return the cheapest of the matchings that have the most edges."""
    import rustworkx  # a page with no server has no such package, and no club

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    ceiling = max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list([(*edge, ceiling - cost) for edge, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)


def perfect_matchings(costs: Mapping[Edge, int], size: int) -> Iterator[list[Edge]]:
    """Yield every matching of all `size` vertices, the cheapest first, by Lawler's method."""
    queue: list[tuple[int, list[Edge], int, frozenset[Edge]]] = []

    def add_cheapest(kept: list[Edge], barred: frozenset[Edge]) -> None:
        taken = {vertex for edge in kept for vertex in edge}
        free = {e: cost for e, cost in costs.items() if e not in barred and taken.isdisjoint(e)}
        if 2 * len(matching := kept + cheapest_matching(free)) == size:
            heapq.heappush(
                queue, (sum(map(costs.__getitem__, matching)), matching, len(kept), barred)
            )

    add_cheapest([], frozenset())
    while queue:
        _, matching, fixed, barred = heapq.heappop(queue)
        yield matching
        for index in range(fixed, len(matching)):
            add_cheapest(matching[:index], barred | {matching[index]})
