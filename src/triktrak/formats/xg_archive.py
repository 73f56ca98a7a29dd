"""The container of eXtreme Gammon's files, and the fields of its records."""

import struct
import zlib
from typing import Any

from ..rules.errors import FileError
from .limits import LARGEST_XG_MATCH, Budget, check_size
from .text import decode

RECORD = 2560  # bytes
_TRAILER, _INDEX_ENTRY, _MOST_MEMBERS = 36, 532, 100


def field(layout: str, data: bytes, offset: int) -> Any:
    values = struct.unpack_from(f"<{layout}", data, offset)
    return values[0] if len(values) == 1 else values


def short_text(data: bytes, offset: int, encoding: str | None = None) -> str:
    return decode(data[offset + 1 : offset + 1 + data[offset]], encoding)


def wide_text(data: bytes, offset: int) -> str:
    return data[offset : offset + 258].decode("utf-16-le", "replace").partition("\0")[0]


def member(data: bytes, name: str, budget: Budget) -> bytes:
    """Return the content of a member, or no bytes if there is none of that name."""
    checksum, _, _, index_size, members_size, is_packed = field("6I", data[-_TRAILER:], 0)
    end = len(data) - _TRAILER
    first = end - index_size - members_size
    if first < 0 or zlib.crc32(data[first:end]) != checksum:
        raise FileError("damaged_xg")
    index = _unpacked(data[end - index_size : end], is_packed, _MOST_MEMBERS * _INDEX_ENTRY)
    for at in range(0, len(index), _INDEX_ENTRY):
        if short_text(index, at) == name:
            size, stored, start, _, is_plain = field("4IB", index, at + 512)
            check_size(size, LARGEST_XG_MATCH, "unpacks_too_large")
            budget.spend(size // RECORD)
            return _unpacked(data[first + start : first + start + stored], not is_plain, size)
    return b""


def _unpacked(data: bytes, is_packed: bool, most: int) -> bytes:
    content = zlib.decompressobj().decompress(data, most + 1) if is_packed else data
    if len(content) > most:
        raise FileError("damaged_xg")
    return content
