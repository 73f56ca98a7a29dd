"""Text as files hold it, and as people are shown it."""

import codecs
import re
import unicodedata
from contextlib import suppress

import chardetng_py
import webencodings

from ..rules.errors import FileError, InvalidOptionError, excerpt

_LONGEST_LABEL = 100
# These would turn the text around a name back to front.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")  # in a terminal's log; its digits are no score
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")


def checked_encoding(name: str | None) -> str | None:
    if name is None:
        return None
    with suppress(LookupError, TypeError, ValueError):
        if codecs.lookup(name).name not in _NOT_FOR_FILES and "a".encode(name):
            return name
    raise InvalidOptionError("unknown_encoding", name=excerpt(name))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text whose lines end in a newline. With no `encoding`, it is found as a browser would."""
    text = _decode_as(data, encoding) if encoding else _decode_by_guess(data)
    text = _COLOUR_CODE.sub("", text)
    return re.sub(r"\r{1,2}\n|[\r\x85\u2028]", "\n", text).replace("\ufeff", "")


def _decode_by_guess(data: bytes) -> str:
    name = chardetng_py.detect(data, allow_utf8=True)
    return str(webencodings.decode(data, webencodings.Encoding(name, codecs.lookup(name)))[0])


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise FileError("other_encoding", name=encoding) from error


def unquoted(text: str) -> str:
    """Without the marks by which an e-mail quotes its lines."""
    return re.sub(r"(?m)^(?:[ \t]?[>|])++ ?", "", text)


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


def paragraphs(text: str) -> str:
    """A comment, with its lines but nothing that would steer a terminal."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return "\n".join("".join(c for c in line if not is_control(c)) for line in lines).strip()
