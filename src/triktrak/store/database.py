"""Opening the database safely, and turning its faults into messages."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from ..rules.errors import InvalidOptionError, StoreError
from .schema import REVISION, metadata

_SECONDS_TO_WAIT_FOR_A_LOCK = 10
_FAULTS = {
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
        self._damaged = False
        with self._explaining_faults():
            revision = self._inspect() if path.exists() else None
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._engine = sa.create_engine(
                sa.URL.create("sqlite", database=str(path)),
                connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK, "isolation_level": None},
            )
            sa.event.listen(self._engine, "connect", _configure)
            if revision != REVISION:
                self._migrate(revision)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One view of the data, unchanged by other writers."""
        with self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on the disk when the block ends, or else has left no trace."""
        if self._damaged:
            raise self._fault("damaged_database")
        with self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _inspect(self) -> str | None:
        """The revision of a sound file of ours. Read-only, so that any other stays as it was."""
        if self.path.is_dir():
            raise InvalidOptionError("bad_database")
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as file:
            try:
                verdict = file.execute("PRAGMA quick_check(1)").fetchone()
            except sqlite3.OperationalError as error:
                # Killed while it was being made: only a writer can roll that back.
                if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                    return None
                raise
            if verdict != ("ok",):
                raise self._fault("damaged_database")
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            if not tables >= {"alembic_version", *metadata.tables}:
                raise self._fault("foreign_database")
            (revision,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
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
            code = _FAULTS.get(family, "unusable_database")
            self._damaged |= code == "damaged_database"
            raise self._fault(code, reason=str(cause)) from error
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            raise self._fault("damaged_database") from error
        except OSError as error:
            raise self._fault("unusable_database", reason=error.strerror) from error

    def _fault(self, code: str, **values: Any) -> StoreError:
        return StoreError(code, path=str(self.path), **values)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
