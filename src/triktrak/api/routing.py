"""How a route is declared.

An endpoint's parameters say what it is given: `caller`; `service`, if any caller will do;
`query`, a model of the whole query; `upload`, the body as bytes; any other model, the body as JSON;
and parts of the path or the query by their names. An endpoint that is not a coroutine may wait for
the database.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


class Route(NamedTuple):
    method: str
    path: str
    endpoint: Callable[..., Any]
    status: int | None  # by default 200, or 204 if the endpoint returns nothing


class Routes(list[Route]):
    def __call__(
        self, method: str, path: str, status: int | None = None
    ) -> Callable[[Endpoint], Endpoint]:
        def add(endpoint: Endpoint) -> Endpoint:
            self.append(Route(method, path, endpoint, status))
            return endpoint

        return add


class Download(NamedTuple):
    name: str  # it must not hold users' text
    content: bytes
