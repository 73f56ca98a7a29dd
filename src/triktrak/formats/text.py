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
# Polish, Czech and Slovak letters that are signs, or nothing, in Windows-1252.
_SIGN_IN_A_WORD = re.compile(rb"[\x8d\x8f\x9d]|[A-Za-z][\x9f\xb3\xb9\xbe\xbf]|[\xa3\xaf][a-z]{2}")
# Hungarian ő and ű are õ and û there, as in Simões and août.
_DOUBLE_ACUTE = re.compile(rb"(?i:(?<!o)[\xdb\xfb]|[\xd5\xf5](?!e))")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")  # in a terminal's log; its digits are no score


def decode(data: bytes) -> str:
    """Any kind of Unicode, or else one of Windows' European code pages; lines end in a newline."""
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8":
        try:
            data.decode()
        except UnicodeDecodeError:
            encoding = _code_page(data)
    text = _COLOUR_CODE.sub("", data.decode(encoding, errors="replace"))
    return re.sub(r"\r{1,2}\n|[\r\x85\u2028]", "\n", text).replace("\ufeff", "")


def _code_page(data: bytes) -> str:
    if _CYRILLIC_WORD.search(data):
        return "cp1251"
    return "cp1250" if _SIGN_IN_A_WORD.search(data) or _DOUBLE_ACUTE.search(data) else "cp1252"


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
