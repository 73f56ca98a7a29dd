"""Text as files hold it, and as people are shown it."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import date

_LONGEST_LABEL = 100
# These would turn the text around a name back to front.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# In Windows-1252 an accent seldom follows another, but in Windows-1251 whole words are high bytes.
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z])[\xc0-\xff]{3,}(?![A-Za-z])")


def decode(data: bytes) -> str:
    """Any kind of Unicode, or else Windows' Western or Cyrillic text; lines end in a newline."""
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8":
        try:
            data.decode()
        except UnicodeDecodeError:
            encoding = "cp1251" if _CYRILLIC_WORD.search(data) else "cp1252"
    text = data.decode(encoding, errors="replace")
    return re.sub(r"\r{1,2}\n|[\r\x85\u2028]", "\n", text).replace("\ufeff", "")


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs")
        or unicodedata.bidirectional(character) in _DIRECTION_MARKS
    )


def label(text: str) -> str:
    """A name or a detail, on one line, with nothing that would steer a terminal."""
    words = unicodedata.normalize("NFC", " ".join(text[: 10 * _LONGEST_LABEL].split()))
    kept = "".join(each for each in words if not is_control(each))
    return " ".join(kept[:_LONGEST_LABEL].split())


def iso_date(text: str) -> str:
    """A date that starts with its year, as ISO writes it. Any other stays as it is."""
    if found := re.match(r"\s*([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})\b", text):
        with suppress(ValueError):
            return date(*map(int, found.groups())).isoformat()
    return text
