"""Writes the API reference and the list of the public surface: `make reference`."""

import dataclasses
import enum
import inspect
import re
from types import SimpleNamespace

import typer
from support import ROOT

import triktrak
from triktrak.cli import app
from triktrak.server.addresses import Addresses
from triktrak.server.app import create_app

REFERENCE, SURFACE = ROOT / "docs" / "reference.md", ROOT / "tests" / "public_surface.txt"
MODULES = (triktrak, triktrak.rl)
LONGEST_LINE = 100


def public_objects():
    """The dotted name, the object, and whether it is a member of a class."""
    for module in MODULES:
        for name in sorted(module.__all__):
            yield (path := f"{module.__name__}.{name}"), (thing := getattr(module, name)), False
            if inspect.isclass(thing):
                for member, value in vars(thing).items():
                    if not member.startswith("_") and member not in fields(thing):
                        kinds = inspect.isfunction(value), isinstance(value, classmethod)
                        if any(kinds) or isinstance(value, property):
                            yield f"{path}.{member}", getattr(thing, member), True


def fields(thing):
    if issubclass(thing, enum.Enum):
        return [*thing.__members__]
    if dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing) if field.name[0] != "_"]
    return getattr(thing, "_fields", ())


def parameters(thing):
    """None for a class that users are given, and do not make."""
    if inspect.isclass(thing) and issubclass(thing, enum.Enum | Exception):
        return None
    found = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
    return None if any(each.name[0] == "_" for each in found) or thing is triktrak.Play else found


def type_name(annotation):
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"(?:Union\[|\S*_Buffer|\S*_SupportsArray).*", "ArrayLike", text)
    text = re.sub(r"ForwardRef\('(.*?)'\)|'([A-Z][^']*)'", r"\1\2", text)
    text = re.sub(r"^(?:typing\.)?Optional\[(.*)\]$", r"\1 | None", text)
    text = re.sub(r"\b(?:\w+\.)+(?=\w)", "", text).replace(" | Ruleset", "")
    return re.sub(r"ndarray\[tuple\[\w+, \.\.\.\], dtype\[(\w+)\]\]", r"NDArray[\1]", text)


def typed(name, annotation, default=inspect.Parameter.empty):
    shown = "Trials()" if default == triktrak.Trials() else repr(default)
    return f"{name}: {type_name(annotation)}" + f" = {shown}" * (
        default is not inspect.Parameter.empty
    )


def declaration(name, thing):
    if isinstance(thing, property):
        return typed(name, thing.fget.__annotations__["return"])
    if not callable(thing):
        return f"{name} = {thing!r}"
    if (given := parameters(thing)) is None:
        bases = "".join(f"({b.__name__})" for b in thing.__bases__[:1] if b is not object)
        hints = getattr(thing, "__annotations__", {})
        members = (typed(each, hints[each]) if each in hints else each for each in fields(thing))
        return "\n    ".join([f"class {name}{bases}", *members])
    parts = [typed(each.name, each.annotation, each.default) for each in given]
    if by_name := [at for at, each in enumerate(given) if each.kind is each.KEYWORD_ONLY]:
        parts.insert(by_name[0], "*")
    result = "" if inspect.isclass(thing) else f" -> {type_name(thing.__annotations__['return'])}"
    if len(line := f"{name}({', '.join(parts)}){result}") <= LONGEST_LINE:
        return line
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + f"){result}"


def description(thing):
    is_described = callable(thing) or isinstance(thing, property)
    return (inspect.getdoc(thing) or "") if is_described else ""


def reference():
    lines = [
        "# API reference",
        "Built from the docstrings by `make reference`. [The library](library.md) is the guide.",
    ]
    for module in MODULES:
        lines += [f"## {module.__name__}", inspect.getdoc(module)]
        for path, thing, is_member in public_objects():
            owner, *names = path.rsplit(".", 1 + is_member)
            if owner == module.__name__:
                lines += [f"### {names[0]}"] * (not is_member)
                lines += [f"```python\n{declaration('.'.join(names), thing)}\n```"]
                lines += filter(None, [description(thing)])
    return "\n\n".join(lines) + "\n"


def library_surface():
    for path, thing, _ in public_objects():
        yield path
        if inspect.isclass(thing):
            yield from (f"{path}.{name}" for name in fields(thing))
        for place, each in enumerate((callable(thing) and parameters(thing)) or ()):
            where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
            yield f"{path}({each.name}) {where}" + " required" * (each.default is each.empty)


def command_surface():
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        for each in command.params:
            for flag in (*each.opts, *each.secondary_opts):
                yield " ".join(filter(None, ["triktrak", name, flag, "required" * each.required]))


def route_surface():
    described = create_app(SimpleNamespace(), Addresses()).openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            for each in operation.get("parameters", ()):
                if each["in"] == "query":
                    yield f"{route} ?{each['name']}" + " required" * each["required"]
    for name, schema in described["components"]["schemas"].items():
        if properties := schema.get("properties"):
            yield from (f"JSON {name}.{field}" for field in properties)


def surface():
    return "\n".join([*library_surface(), *command_surface(), *sorted(route_surface())]) + "\n"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
    SURFACE.write_text(surface(), "utf-8")
