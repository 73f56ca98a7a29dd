"""What SQLite and PostgreSQL have in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import sqlalchemy as sa

from .errors import StoreError

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

Insert: TypeAlias = "postgresql.Insert | sqlite.Insert"


class Database(ABC):
    """Checked and migrated. Threads and processes may share it.

    A fault is raised as a StoreError, and a broken constraint as a ConflictError.
    """

    name: str  # for messages, so it holds no password

    @abstractmethod
    def reading(self) -> AbstractContextManager[sa.Connection]:
        """One view of the data, unchanged by other writers."""

    @abstractmethod
    def writing(self, alone: bool = True) -> AbstractContextManager[sa.Connection]:
        """A transaction that is on the disk when the block ends, or else has left no trace.

        No two that are `alone` overlap. The others must rely on constraints.
        """

    @abstractmethod
    def insert(self, table: sa.Table) -> Insert:
        """One that can say what to do on a conflict."""

    @abstractmethod
    def close(self) -> None: ...

    def announce(self, connection: sa.Connection, keys: Iterable[str]) -> None:  # noqa: B027
        """Tell other servers, if there is a way, that this transaction changes some series."""

    def listen(self, hear: Callable[[list[str]], object]) -> None:  # noqa: B027
        """Have a thread pass on what others announce, until `close`. Some may be missed."""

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
    """A spoilt cell is its own game's trouble, and must not fail a query for all games."""
    try:
        return json.loads(text)
    except ValueError:
        return None
