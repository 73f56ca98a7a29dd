"""What SQLite and PostgreSQL have in common."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import sqlalchemy as sa

from ..rules.errors import TriktrakError
from .errors import StoreError

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

Insert: TypeAlias = "postgresql.Insert | sqlite.Insert"
Row = Mapping[Any, Any]

# What reading a row may raise if its cells do not hold what we wrote.
SIGNS_OF_DAMAGE = (
    TriktrakError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    AssertionError,
)


class Database(ABC):
    """A database that has been checked and migrated. Threads and processes may share it.

    A fault is raised as a StoreError, and a broken constraint as a ConflictError.
    """

    name: str  # for messages, so it holds no password

    @abstractmethod
    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Open one view of the data, which other writers do not change."""

    @abstractmethod
    def writing(self, alone: bool = True) -> AbstractContextManager[sa.Connection]:
        """Open a transaction that is on the disk when the block ends, or else has left no trace.

        No two that are `alone` overlap. The others must rely on constraints.
        """

    @abstractmethod
    def insert(self, table: sa.Table) -> Insert:
        """Return an INSERT that can say what to do on a conflict."""

    @abstractmethod
    def close(self) -> None: ...

    def announce(self, connection: sa.Connection, keys: Iterable[str]) -> None:  # noqa: B027
        """Tell other servers, if there is a way, that this transaction changes some series."""

    def listen(self, hear: Callable[[list[str]], object]) -> None:  # noqa: B027
        """Have a thread pass on what others announce, until `close`. Some may be missed."""

    def rows(self, query: sa.Executable) -> Sequence[Row]:
        with self.reading() as connection:
            return connection.execute(query).mappings().all()

    def value(self, query: sa.Select[Any]) -> Any:
        """Return the first column of the first row, or None."""
        with self.reading() as connection:
            return connection.scalar(query)

    @contextmanager
    def noticing_damage(self) -> Iterator[None]:
        """Raise a StoreError if rows that have been fetched cannot be made into values."""
        try:
            yield
        except SIGNS_OF_DAMAGE as error:
            raise StoreError("damaged_game", path=self.name) from error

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
            raise StoreError("newer_database", path=self.name)
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def json_or_none(text: str | bytes) -> Any:
    """Read a JSON cell. A damaged one is None, so that it does not fail a query for all games."""
    try:
        return json.loads(text)
    except ValueError:
        return None


def now() -> int:
    """Return the time as it is stored: in milliseconds since 1970, UTC."""
    return time.time_ns() // 1_000_000


def stamp_of(moment: datetime) -> int:
    return round(1000 * moment.timestamp())


def time_of(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp / 1000, UTC)
