"""Opening an SQLite file safely, and turning its faults into messages."""

import os
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from ..rules.errors import InvalidOptionError
from ..series.errors import ConflictError
from .database import Database, Insert, json_or_none
from .errors import StoreError
from .schema import REVISION

_SECONDS_TO_WAIT_FOR_A_LOCK = 10
_QUICK_TO_CHECK = 4 << 20  # bytes; a larger file is checked again only if it has shrunk
# In a browser the file is in memory, and only whole transactions are stored from it.
_IN_A_BROWSER = sys.platform == "emscripten"
_FAULTS = {
    sqlite3.SQLITE_ERROR: "damaged_database",  # our statements do not fit its schema
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_CORRUPT: "damaged_database",
    sqlite3.SQLITE_NOTADB: "damaged_database",
    sqlite3.SQLITE_BUSY: "busy_database",
}


class SqliteFile(Database):
    """A checked and migrated SQLite file. Threads and processes may share it."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        self._fatal_fault: StoreError | None = None  # once it is set, nothing more is written
        self._write_lock = (
            threading.Lock()
        )  # SQLite would wait for another thread by ever longer sleeps
        self._checked: os.stat_result | None = None
        with self._explaining_faults():
            revision = self._inspect() if path.exists() else None
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._engine = sa.create_engine(
                sa.URL.create("sqlite", database=str(path)),
                connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK, "isolation_level": None},
                json_deserializer=json_or_none,
            )
            sa.event.listen(self._engine, "connect", _configure)
            if revision != REVISION:
                self._migrate(revision)
            self._checked = None if _IN_A_BROWSER else path.stat()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, alone: bool = True) -> Iterator[sa.Connection]:
        self._check_again()
        with self._write_lock, self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def insert(self, table: sa.Table) -> Insert:
        return sqlite.insert(table)

    def close(self) -> None:
        with suppress(StoreError):
            self._check_again()
        if self._fatal_fault:
            # The last connection to close writes its log into the file, unless it is read-only.
            with suppress(sqlite3.Error), closing(self._read_only()) as last:
                with suppress(sqlite3.Error):
                    last.execute("PRAGMA schema_version")
                self._engine.dispose()
        self._engine.dispose()

    def _read_only(self) -> sqlite3.Connection:
        uri = f"{self.path.as_uri()}?mode=ro"
        return sqlite3.connect(uri, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, uri=True)

    def _check_again(self) -> None:
        """Raise if the file has been moved or spoilt. An open connection would not notice."""
        if self._checked and not self._fatal_fault:
            with self._explaining_faults():
                now = self.path.stat() if self.path.exists() else None
                if not (now and os.path.samestat(now, self._checked)):
                    raise self._fault("moved_database")
                has_changed = now.st_mtime_ns != self._checked.st_mtime_ns
                is_worth_a_look = now.st_size < max(self._checked.st_size, _QUICK_TO_CHECK)
                if has_changed and is_worth_a_look and self._inspect() != REVISION:
                    raise self._fault("moved_database")
                self._checked = now
        if self._fatal_fault:
            raise self._fault(self._fatal_fault.code)

    def _inspect(self) -> str | None:
        """The revision of a sound file of ours. Read-only, so that any other stays as it was."""
        if self.path.is_dir():
            raise InvalidOptionError("bad_database")
        log = self.path.with_name(f"{self.path.name}-wal")
        if log.exists() and log.stat().st_size and not self.path.stat().st_size:
            raise self._fault("damaged_database")
        with closing(self._read_only()) as file:
            try:
                verdict = file.execute("PRAGMA quick_check(1)").fetchone()
            except sqlite3.OperationalError as error:
                # Killed while it was being made: only a writer can roll that back.
                if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                    return None
                raise
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            if verdict == ("ok",) and not tables:
                return None
            if verdict == ("ok",) and not tables >= {"alembic_version", "series"}:
                raise self._fault("foreign_database")
            (revision,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
            if verdict != ("ok",) or revision is None:
                raise self._fault("damaged_database")
            return str(revision)

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.IntegrityError as error:
            raise ConflictError("stale") from error
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            family = (getattr(cause, "sqlite_errorcode", None) or 0) & 0xFF
            raise self._fault(_FAULTS.get(family, "unusable_database"), str(cause)) from error
        except UnicodeDecodeError as error:
            raise self._fault("damaged_database") from error
        except OSError as error:
            raise self._fault("unusable_database", error.strerror) from error

    def _fault(self, code: str, reason: str | None = None) -> StoreError:
        fault = StoreError(code, path=self.name, reason=reason)
        if code in ("damaged_database", "moved_database"):
            self._fatal_fault = fault
        return fault


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.text_factory = lambda text: text.decode(errors="replace")
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_A_LOCK
    while True:
        try:
            connection.execute(f"PRAGMA journal_mode = {'MEMORY' if _IN_A_BROWSER else 'WAL'}")
            break
        except sqlite3.OperationalError as error:
            # Unlike other statements, this does not wait for whoever else is making the file.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA wal_autocheckpoint = 16000")  # pages; each one holds up the writers
    connection.execute("PRAGMA foreign_keys = ON")
