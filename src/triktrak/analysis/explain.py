"""Putting facts into words, in the current language."""

from collections.abc import Iterable
from typing import Any

from ..language import say
from ..rules.numbering import Lines, point_names
from .review import Fact


def explain(facts: Iterable[Fact], lines: Lines = None) -> list[str]:
    """Return a sentence for each fact. Points are named in `lines`."""
    return [say(f"why.{fact.code}", **_worded(fact.values, lines)) for fact in facts]


def percent(chance: float) -> str:
    return f"{chance:.1%}".replace(".", say("decimal_mark"))


def _worded(values: dict[str, Any], lines: Lines) -> dict[str, Any]:
    worded = {name: percent(v) if isinstance(v, float) else v for name, v in values.items()}
    if points := values.get("points"):
        names = point_names(lines)
        worded |= {"points": ", ".join(names[point] for point in points), "count": len(points)}
    return worded
