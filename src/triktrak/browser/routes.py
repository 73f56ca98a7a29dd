"""Calling the API's endpoints with no HTTP. `api/routing.py` says what their parameters mean."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, cast, get_origin

from pydantic import TypeAdapter, ValidationError

from ..api.errors import malformed
from ..service.core import Caller

# A module is imported when a route is first looked for in it, so those of a game come first.
PLAYING = ("tables", "seating", "tutor", "learning", "sheet", "dice")
STUDYING = (
    *("positions", "matches", "drills", "hints", "backup", "rollouts"),
    *("progress", "trainers", "search", "library", "entering", "turns"),
)

Parameters = Mapping[str, list[str]]  # those of the path and of the query alike

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def find_endpoint(route: str, modules: tuple[str, ...]) -> Callable[..., Any] | None:
    """Return the endpoint of a route like `GET /tables/{key}`, if one of some modules has it."""
    for name in modules:
        for method, path, endpoint, _ in import_module(f"..api.{name}", __package__).route:
            if route == f"{method} {path}":
                return cast(Callable[..., Any], endpoint)
    return None


async def call_endpoint(
    caller: Caller, endpoint: Callable[..., Any], given: Parameters, body: bytes
) -> object:
    arguments, own = {}, {"caller": caller, "service": caller.service}
    for name, parameter in inspect.signature(endpoint).parameters.items():
        try:
            arguments[name] = own.get(name) or _argument(parameter, given, body)
        except ValidationError as error:
            fault = error.errors()[0]
            raise malformed({**fault, "loc": fault["loc"] or [name]}) from error
    if inspect.iscoroutinefunction(endpoint):
        return await endpoint(**arguments)
    return await caller.service.store.call(endpoint, **arguments)


def _argument(parameter: inspect.Parameter, given: Parameters, body: bytes) -> object:
    name, kind = parameter.name, parameter.annotation
    if name == "upload":
        return body
    if name == "query":
        lists = {
            each
            for each, field in kind.model_fields.items()
            if get_origin(field.annotation) is list
        }
        fields = {
            each: texts if each in lists else texts[-1]
            for each, texts in given.items()
            if each in kind.model_fields
        }
        return kind.model_validate(fields)
    if name in given:
        return _adapter(kind).validate_python(given[name][-1])
    return (
        _adapter(kind).validate_json(body)
        if parameter.default is parameter.empty
        else parameter.default
    )
