"""A backup as a file: an SQLite database of our own schema, in gzip.

The migrations carry an old one forward, and gzip's checksum shows any damage.
"""

import gzip
import json
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NoReturn

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from ..rules.errors import FileError
from .database import SIGNS_OF_DAMAGE, Database, Insert
from .errors import StoreError
from .schema import REVISION

LARGEST_BACKUP, LARGEST_UNPACKED = 512 << 20, 4096 << 20  # bytes
_ALWAYS_UNPACKED, _MOST_GROWTH = 16 << 20, 100  # past the first, a file may grow so many times
_LARGEST_CELL, _CHUNK = 64 << 20, 1 << 20
_GZIP, _SQLITE = b"\x1f\x8b", b"SQLite format 3\0"
# Parts of SQLite's header: its size, the application's ID, and the kind of journal.
_HEADER, _MARK_AT, _JOURNAL_AT = 100, 68, 18
_MARK, _NO_WAL = b"Trik", b"\1\1"
_PLAIN = re.compile(r"CREATE (TABLE|(?:UNIQUE )?INDEX) ")
_COMPUTED = re.compile(r"\b(AS|CHECK|DEFAULT|WHERE)\b", re.IGNORECASE)

# What a browser keeps for itself. Only a backup has this table, so no migration touches it.
browser = sa.Table(
    "browser",
    sa.MetaData(),
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)


class ScratchFile(Database):
    """An SQLite file that one caller uses and then throws away, so it needs no journal."""

    name = "backup"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = sa.create_engine(
            "sqlite://", creator=self._connect, poolclass=sa.StaticPool, json_deserializer=_json
        )

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_CELL)
        for setting in ("trusted_schema", "journal_mode", "synchronous"):
            connection.execute(f"PRAGMA {setting} = OFF")
        return connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        # No fault may escape as SQLite's, or it would be taken for one of the real database.
        try:
            with self._engine.begin() as connection:
                yield connection
        except (sa.exc.SQLAlchemyError, UnicodeDecodeError) as error:
            code = getattr(getattr(error, "orig", None), "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_FULL:
                raise StoreError("disk_full", path=str(self.path.parent)) from error
            raise FileError("damaged_backup") from error

    def writing(self, alone: bool = True) -> AbstractContextManager[sa.Connection]:
        return self.reading()

    def insert(self, table: sa.Table) -> Insert:
        return sqlite.insert(table)

    def close(self) -> None:
        self._engine.dispose()

    def create(self) -> None:
        self._migrate(None)
        with self.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(_MARK)}")
            browser.create(connection)

    def check_and_migrate(self) -> None:
        revision = self._inspect()
        try:
            if revision != REVISION:
                self._migrate(revision)
        except StoreError as error:
            if error.code == "newer_database":
                raise FileError("newer_backup") from error
            raise
        except SIGNS_OF_DAMAGE as error:
            raise FileError("damaged_backup") from error
        with self.writing() as connection:
            browser.create(connection, checkfirst=True)

    def _inspect(self) -> str:
        """Return the revision of a sound file of ours, whose schema holds no code."""
        with self.reading() as connection:
            ask = connection.exec_driver_sql
            parts = {name: str(sql) for name, sql in ask(_DEFINITIONS)}
            if not parts.keys() >= {"alembic_version", "series"}:
                raise FileError("foreign_backup")
            is_plain = all(
                _PLAIN.match(sql) and not _COMPUTED.search(sql) for sql in parts.values()
            )
            if not is_plain or ask(_INDEXED_EXPRESSIONS).first():
                raise FileError("unsafe_backup")
            revision = ask("SELECT max(version_num) FROM alembic_version").scalar()
            if revision is None or ask("PRAGMA integrity_check(1)").scalar() != "ok":
                raise FileError("damaged_backup")
            return str(revision)


_DEFINITIONS = "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"
_INDEXED_EXPRESSIONS = "SELECT 1 FROM sqlite_master AS m, pragma_index_info(m.name) WHERE cid = -2"


def _json(text: str) -> Any:
    """Read a JSON cell. One that is damaged, or that PostgreSQL would refuse, is None."""

    def refuse(constant: str) -> NoReturn:
        raise ValueError(constant)

    try:
        return json.loads(text, parse_constant=refuse)
    except (ValueError, TypeError, RecursionError):
        return None


@contextmanager
def _scratch() -> Iterator[ScratchFile]:
    with TemporaryDirectory() as folder, closing(ScratchFile(Path(folder, "backup"))) as scratch:
        yield scratch


def _too_large() -> FileError:
    return FileError("backup_too_large", limit=LARGEST_BACKUP >> 20, whole=LARGEST_UNPACKED >> 20)


@contextmanager
def packing(file: BinaryIO) -> Iterator[Database]:
    """Give an empty database, and write it to a file when the block ends."""
    with _scratch() as scratch:
        scratch.create()
        yield scratch
        with scratch.path.open("rb") as plain, gzip.GzipFile("", "wb", 6, file) as packed:
            shutil.copyfileobj(plain, packed, _CHUNK)
        if file.tell() > LARGEST_BACKUP or scratch.path.stat().st_size > LARGEST_UNPACKED:
            raise _too_large()  # it could not be restored


@contextmanager
def unpacked(file: BinaryIO) -> Iterator[Database]:
    """Give a checked and migrated copy of a backup, or of a plain SQLite file of games."""
    with _scratch() as scratch:
        try:
            with scratch.path.open("wb") as copy:
                copy.writelines(_chunks(file))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise FileError("damaged_backup") from error
        except OSError as error:
            raise FileError("cannot_unpack", reason=error.strerror) from error
        scratch.check_and_migrate()
        yield scratch


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    is_packed = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    plain = gzip.GzipFile(mode="rb", fileobj=file) if is_packed else file
    header, size = plain.read(_HEADER), _HEADER
    if not header.startswith(_SQLITE):
        raise FileError("foreign_backup")
    # SQLite in a browser cannot open a file that is marked for WAL.
    yield header[:_JOURNAL_AT] + _NO_WAL + header[_JOURNAL_AT + len(_NO_WAL) :]
    while chunk := plain.read(_CHUNK):
        size += len(chunk)
        if size > LARGEST_UNPACKED or file.tell() > LARGEST_BACKUP:
            raise _too_large()
        if size > _ALWAYS_UNPACKED + _MOST_GROWTH * file.tell():
            raise FileError("backup_bomb")
        yield chunk


def is_backup(path: Path) -> bool:
    """Tell whether a file begins as a backup does. A file of games is none, even in gzip."""
    try:
        with gzip.open(path) as plain:
            header = plain.read(_HEADER)
    except (OSError, EOFError, zlib.error):
        return False
    return header.startswith(_SQLITE) and header[_MARK_AT:].startswith(_MARK)
