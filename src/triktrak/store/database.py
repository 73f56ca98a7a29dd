"""Opening the database safely, and turning its faults into messages."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from ..rules.errors import InvalidOptionError, StoreError
from .schema import REVISION

_SECONDS_TO_WAIT_FOR_A_LOCK = 10
_FAULTS = {
    sqlite3.SQLITE_ERROR: "damaged_database",  # our statements do not fit its schema
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_CORRUPT: "damaged_database",
    sqlite3.SQLITE_NOTADB: "damaged_database",
    sqlite3.SQLITE_BUSY: "busy_database",
}


def database_path(location: str | None = None) -> Path:
    """The file that a path or an SQLite URL names; by default, one in the user's data folder."""
    if location is None:
        folder = os.environ.get("TRIKTRAK_HOME") or user_data_path("triktrak")
        location = str(Path(folder, "games.sqlite"))
    elif "://" in location:
        scheme, _, location = location.partition(":///")
        if scheme != "sqlite":
            raise InvalidOptionError("bad_database")
    if location in ("", ":memory:"):
        raise InvalidOptionError("bad_database")
    return Path(location).expanduser().absolute()


class Database:
    """A checked and migrated SQLite file. Threads and processes may share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ruin: StoreError | None = None  # once it is set, nothing more is written
        self._checked: os.stat_result | None = None
        with self._explaining_faults():
            revision = self._inspect() if path.exists() else None
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._engine = sa.create_engine(
                sa.URL.create("sqlite", database=str(path)),
                connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK, "isolation_level": None},
                json_deserializer=_json_or_none,
            )
            sa.event.listen(self._engine, "connect", _configure)
            if revision != REVISION:
                self._migrate(revision)
            self._checked = path.stat()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One view of the data, unchanged by other writers."""
        with self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on the disk when the block ends, or else has left no trace."""
        self._check_again()
        with self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        with suppress(StoreError):
            self._check_again()
        if self._ruin:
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
        if self._checked and not self._ruin:
            with self._explaining_faults():
                now = self.path.stat() if self.path.exists() else None
                if not (now and os.path.samestat(now, self._checked)):
                    raise self._fault("moved_database")
                if now.st_mtime_ns != self._checked.st_mtime_ns and self._inspect() != REVISION:
                    raise self._fault("moved_database")
                self._checked = now
        if self._ruin:
            raise self._fault(self._ruin.code)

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

    def _migrate(self, revision: str | None) -> None:
        # Alembic is slow to import, and seldom needed.
        from alembic import command
        from alembic.config import Config
        from alembic.script import ScriptDirectory

        config = Config()
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory(folder).walk_revisions()}
        if revision not in {None, *known}:
            raise self._fault("newer_database")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            family = (getattr(cause, "sqlite_errorcode", None) or 0) & 0xFF
            raise self._fault(_FAULTS.get(family, "unusable_database"), str(cause)) from error
        except UnicodeDecodeError as error:
            raise self._fault("damaged_database") from error
        except OSError as error:
            raise self._fault("unusable_database", error.strerror) from error

    def _fault(self, code: str, reason: str | None = None) -> StoreError:
        fault = StoreError(code, path=str(self.path), reason=reason)
        if code in ("damaged_database", "moved_database"):
            self._ruin = fault
        return fault


def _json_or_none(text: str) -> Any:
    """A spoilt cell is its own game's trouble, and must not fail a query for all games."""
    try:
        return json.loads(text)
    except ValueError:
        return None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.text_factory = lambda text: text.decode(errors="replace")
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_A_LOCK
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # Unlike other statements, this does not wait for whoever else is making the file.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
