"""A PostgreSQL database, which several servers may share."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy.dialects import postgresql

from ..rules.errors import InvalidOptionError
from ..series.errors import ConflictError
from .database import Database, Insert, json_or_none
from .errors import StoreError
from .schema import REVISION

_LOCK = 1248
_CHANNEL, _KEYS_IN_A_NOTICE = "triktrak", 400
_SECONDS_TO_LISTEN = 0.5
# A database that has gone silent is given up on, and tried afresh.
_USUAL_SETTINGS = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}


class Postgresql(Database):
    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:
            raise InvalidOptionError("bad_database") from None  # its text may hold the password
        self.name = f"postgresql://{given.get('host', '')}/{given.get('dbname', '')}"
        # Left to itself, psycopg gives bytes for text where a database is in SQL_ASCII.
        settings = _USUAL_SETTINGS | given | {"client_encoding": "utf8"}
        self._url = psycopg.conninfo.make_conninfo("", **settings)
        self._sender, self._closed = secrets.token_hex(4), threading.Event()
        self._engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(self._url),
            json_deserializer=json_or_none,
            pool_pre_ping=True,  # an idle connection may have been cut
        )
        try:
            if (revision := self._inspect()) != REVISION:
                self._migrate(revision)
        except StoreError:
            self.close()
            raise

    def _inspect(self) -> str | None:
        with self.writing() as connection:
            if not (tables := set(sa.inspect(connection).get_table_names())):
                return None
            if not tables >= {"alembic_version", "series"}:
                raise StoreError("foreign_database", path=self.name)
            return str(connection.scalar(sa.text("SELECT max(version_num) FROM alembic_version")))

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self, alone: bool = True) -> Iterator[sa.Connection]:
        with self._explaining_faults(), self._engine.begin() as connection:
            if alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
            yield connection

    def insert(self, table: sa.Table) -> Insert:
        return postgresql.insert(table)

    def announce(self, connection: sa.Connection, keys: Iterable[str]) -> None:
        listed = list(keys)
        for first in range(0, len(listed), _KEYS_IN_A_NOTICE):
            notice = " ".join((self._sender, *listed[first : first + _KEYS_IN_A_NOTICE]))
            connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (_CHANNEL, notice))

    def listen(self, hear: Callable[[list[str]], object]) -> None:
        threading.Thread(target=self._listen, args=(hear,), daemon=True).start()

    def _listen(self, hear: Callable[[list[str]], object]) -> None:
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(self._url, autocommit=True) as line:
                line.execute(f"LISTEN {_CHANNEL}")
                while not self._closed.is_set():
                    for notice in line.notifies(timeout=_SECONDS_TO_LISTEN):
                        sender, *keys = notice.payload.split(" ")
                        if sender != self._sender:
                            hear(keys)
            self._closed.wait(_SECONDS_TO_LISTEN)

    def close(self) -> None:
        self._closed.set()
        self._engine.dispose()

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, psycopg.Error) as error:
            cause = getattr(error, "orig", error)
            if isinstance(cause, psycopg.IntegrityError | psycopg.errors.DeadlockDetected):
                raise ConflictError("stale") from error
            is_full = isinstance(cause, psycopg.errors.DiskFull)
            code = "disk_full" if is_full else "unreachable_database"
            raise StoreError(code, path=self.name, reason=str(cause).partition("\n")[0]) from error
