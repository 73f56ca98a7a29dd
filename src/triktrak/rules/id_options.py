"""The options that triktrak writes after an ID, because no ID names its rules."""

import re
from typing import NamedTuple

OPTION = r"--(?:rules[ =]+([\w+,-]{1,200})|(no-)?cube\b)"
_LONGEST_TEXT = 600


class Options(NamedTuple):
    rules: str | None = None
    with_cube: bool | None = None


def split_options(text: str) -> tuple[str, Options]:
    """Split a text into the ID and any `--rules NAME`, `--cube` or `--no-cube` after it."""
    options = Options()
    if isinstance(text, str) and len(text) <= _LONGEST_TEXT:
        while last := re.search(rf"\s{OPTION}\s*$", text):
            text = text[: last.start()]
            if last[1]:
                options = options._replace(rules=last[1])
            else:
                options = options._replace(with_cube=not last[2])
    return text, options
