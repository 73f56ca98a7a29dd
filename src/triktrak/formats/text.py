"""Decoding the text of files, and cleaning names and comments before they are shown."""

import codecs
import re
import unicodedata
from contextlib import suppress

from ..rules.errors import FileError, InvalidOptionError, excerpt

_LONGEST_LABEL = 100
# These would turn the text around a name back to front.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")  # Logs of a terminal hold these.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")


def checked_encoding(name: str | None) -> str | None:
    if name is None:
        return None
    with suppress(LookupError, TypeError, ValueError):
        if codecs.lookup(name).name not in _NOT_FOR_FILES and "a".encode(name):
            return name
    raise InvalidOptionError("unknown_encoding", name=excerpt(name))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the text, with plain newlines. A missing `encoding` is guessed as browsers do."""
    text = _decode_as(data, encoding) if encoding else _decode_by_guess(data)
    text = _COLOUR_CODE.sub("", text)
    return re.sub(r"\r{1,2}\n|[\r\x85\u2028]", "\n", text).replace("\ufeff", "")


def _decode_by_guess(data: bytes) -> str:
    import chardetng_py  # a browser fetches these two only when a file is read
    import webencodings

    name = chardetng_py.detect(data, allow_utf8=True)
    return str(webencodings.decode(data, webencodings.Encoding(name, codecs.lookup(name)))[0])


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise FileError("other_encoding", name=encoding) from error


def unquoted(text: str) -> str:
    """Remove the marks by which an e-mail quotes its lines."""
    return re.sub(r"(?m)^(?:[ \t]?[>|])++ ?", "", text)


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs")
        or unicodedata.bidirectional(character) in _DIRECTION_MARKS
    )


def label(text: str) -> str:
    """Return a name or a detail on one line, without control characters."""
    words = unicodedata.normalize("NFC", " ".join(text[: 10 * _LONGEST_LABEL].split()))
    kept = "".join(each for each in words if not is_control(each))
    return " ".join(kept[:_LONGEST_LABEL].split())


def paragraphs(text: str) -> str:
    """Return a comment with its line breaks, but without other control characters."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return "\n".join("".join(c for c in line if not is_control(c)) for line in lines).strip()
