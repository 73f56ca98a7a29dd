"""Finding the matches in files, folders and zips, one at a time. A bad file stops nothing."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from ..rules.errors import FileError, TriktrakError
from ..rules.record import Record
from .limits import (
    BYTES_PER_TURN,
    DEEPEST_ZIP,
    LARGEST_FILE,
    LARGEST_UNPACKED,
    LARGEST_ZIP,
    MOST_MEMBERS,
    Budget,
    LimitCounter,
    check_size,
)
from .match_files import read_records
from .text import checked_encoding, decode, is_control

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)
_HAS_UTF8_NAME = 0x800
_NOT_MATCHES = ("foreign_match_file", "binary_file")


class Found(NamedTuple):
    name: str
    record: Record


class Failure(NamedTuple):
    name: str
    error: TriktrakError
    is_other_file: bool = False  # a folder or a zip holds it, but it is no match file


class Finder:
    """Reads the matches in paths and streams.

    `rules` apply to an ID that names none. If `is_bounded`, the work that a zip may cause is
    limited by its size.
    """

    def __init__(
        self, rules: str = "backgammon", encoding: str | None = None, is_bounded: bool = False
    ) -> None:
        self._rules, self._encoding = rules, checked_encoding(encoding)
        self._is_bounded, self._budget = is_bounded, Budget()
        self._unpacked = self._members = 0

    def in_path(self, path: Path) -> Iterator[Found | Failure]:
        if not os.path.isdir(path):  # noqa: PTH112 (unlike Path's, this test never raises)
            return self._at_least_one(str(path), self._in_file(path, is_within=False))
        return self._at_least_one(str(path), self._in_folder(path))

    def in_stream(self, name: str, stream: IO[bytes]) -> Iterator[Found | Failure]:
        return self._at_least_one(
            name, self._guarded(name, False, lambda: self._read(name, stream, 0))
        )

    def _at_least_one(
        self, name: str, finds: Iterator[Found | Failure]
    ) -> Iterator[Found | Failure]:
        has_no_match = True
        for find in finds:
            has_no_match &= isinstance(find, Failure) and find.is_other_file
            yield find._replace(name=_printable(find.name))
        if has_no_match:
            yield Failure(_printable(name), FileError("no_matches_inside"))

    def _in_folder(self, folder: Path) -> Iterator[Found | Failure]:
        faults: list[OSError] = []
        for parent, folders, files in os.walk(folder, onerror=faults.append):
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            for name in sorted(name for name in files if not _is_hidden(name)):
                yield from self._in_file(Path(parent, name), is_within=True)
        for fault in faults:
            yield Failure(str(fault.filename), FileError("cannot_open", reason=fault.strerror))

    def _in_file(self, path: Path, is_within: bool) -> Iterator[Found | Failure]:
        def read() -> Iterator[Found | Failure]:
            try:
                if is_within and not stat.S_ISREG(path.stat().st_mode):
                    return  # a pipe would wait for ever
                with path.open("rb") as stream:
                    yield from self._read(str(path), stream, 0)
            except FileNotFoundError as error:
                raise FileError("no_such_file") from error
            except OSError as error:
                raise FileError("cannot_open", reason=error.strerror) from error

        return self._guarded(str(path), is_within, read)

    def _guarded(
        self, name: str, is_within: bool, read: Callable[[], Iterator[Found | Failure]]
    ) -> Iterator[Found | Failure]:
        try:
            yield from read()
        except TriktrakError as error:
            yield Failure(name, error, is_within and error.code in _NOT_MATCHES)

    def _read(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Found | Failure]:
        start = stream.read(len(_ZIP[0]))
        if start not in _ZIP:
            data, counter = (
                start + stream.read(LARGEST_FILE),
                LimitCounter(self._budget if depth else None),
            )
            records = read_records(data, self._rules, self._encoding, counter)
            yield from (Found(name, record) for record in records)
            return
        if depth >= DEEPEST_ZIP:
            raise FileError("zips_too_deep", limit=DEEPEST_ZIP)
        if depth or not stream.seekable():
            stream = io.BytesIO(start + stream.read(LARGEST_ZIP))
        check_size(size := stream.seek(0, os.SEEK_END), LARGEST_ZIP, "zip_too_large")
        if not depth:
            self._unpacked = self._members = 0
            self._budget = Budget(size) if self._is_bounded else Budget()
        yield from self._in_zip(name, stream, depth + 1)

    def _in_zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Found | Failure]:
        try:
            archive = zipfile.ZipFile(stream)
        except (*_ZIP_FAULTS, NotImplementedError) as error:
            raise FileError("damaged_zip") from error
        self._members += len(archive.filelist)
        self._unpacked += sum(member.file_size for member in archive.filelist)
        if self._members > MOST_MEMBERS:
            raise FileError("too_many_members", limit=MOST_MEMBERS)
        check_size(self._unpacked, LARGEST_UNPACKED, "unpacks_too_large")
        for path, member in sorted(_named(archive.filelist), key=lambda pair: pair[0]):
            self._budget.spend(1)
            parts = path.split("/")
            if parts[-1] and not any(map(_is_hidden, parts)):
                yield from self._in_member(f"{name}/{path}", archive, member, depth)

    def _in_member(
        self, name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Found | Failure]:
        def read() -> Iterator[Found | Failure]:
            if member.flag_bits & 1:
                raise FileError("locked_zip")
            # Only deflate is unpacked a piece at a time, so only its output can be bounded.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FileError("unusual_zip")
            self._budget.spend(member.file_size // BYTES_PER_TURN)
            try:
                with archive.open(member) as stream:
                    yield from self._read(name, stream, depth)
            except TriktrakError:
                raise
            except (*_ZIP_FAULTS, NotImplementedError) as error:
                raise FileError("damaged_zip") from error

        return self._guarded(name, True, read)


def _named(members: list[zipfile.ZipInfo]) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """Pair each member of a zip with its name.

    `zipfile` reads a name that is not marked as UTF-8 as code page 437, which few people use, so
    the encoding of such names is guessed.
    """
    unmarked = [each for each in members if not each.flag_bits & _HAS_UTF8_NAME]
    # Together the names show their encoding better than each alone. No name holds a NUL.
    names = decode("".join(f" \0 {each.filename}" for each in unmarked).encode("cp437", "replace"))
    yield from zip(names.split(" \0 ")[1:], unmarked, strict=False)
    yield from ((each.filename, each) for each in members if each.flag_bits & _HAS_UTF8_NAME)


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def _printable(name: str) -> str:
    return "".join("\ufffd" if is_control(character) else character for character in name)
