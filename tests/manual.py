"""Writes the API reference from the docstrings, for `make reference`."""

import dataclasses
import enum
import inspect
import re

from harness.needs import ROOT

import triktrak

REFERENCE = ROOT / "docs" / "reference.md"
MODULES = (triktrak, triktrak.rl)
LONGEST_LINE = 100


def public_objects():
    """Yield each dotted name, its object, and whether that is a member of a class."""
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
    """Return the parameters, or None for a class that users are given and do not make."""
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


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
