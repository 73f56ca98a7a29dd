"""The options that follow an ID where we copy it, since no ID names its rules."""

import re
from typing import NamedTuple

OPTION = r"--(?:rules[ =]+([\w+,-]{1,200})|(no-)?cube\b)"
_LONGEST_TEXT = 600


class Options(NamedTuple):
    rules: str | None = None
    with_cube: bool | None = None


def split_options(text: str) -> tuple[str, Options]:
    """An ID without any `--rules NAME`, `--cube` and `--no-cube` after it, and what those say."""
    options = Options()
    if isinstance(text, str) and len(text) <= _LONGEST_TEXT:
        while last := re.search(rf"\s{OPTION}\s*$", text):
            text = text[: last.start()]
            if last[1]:
                options = options._replace(rules=last[1])
            else:
                options = options._replace(with_cube=not last[2])
    return text, options
