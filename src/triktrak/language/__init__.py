"""The words that players read. Other packages hand over a code and its values."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def catalogue() -> dict[str, Any]:
    """Each code's text; one that depends on `count` has a text for each plural form."""
    entries: dict[str, Any] = json.loads(Path(__file__).with_name("en.json").read_bytes())
    return entries


def say(code: str, /, **values: Any) -> str:
    """The text for a code. A tuple among the values is a list of alternatives."""
    entry = catalogue()[code]
    text: str = (
        entry if isinstance(entry, str) else entry["one" if values["count"] == 1 else "other"]
    )
    return text.format_map(
        {
            name: _either(value) if isinstance(value, tuple) else value
            for name, value in values.items()
        }
    )


def _either(choices: tuple[Any, ...]) -> str:
    *first, last = map(str, choices)
    return say("either", first=", ".join(first), last=last) if first else last
