"""Where the games are kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from ..rules.errors import InvalidOptionError, needing_extra

if TYPE_CHECKING:
    from .database import Database

_POSTGRESQL = ("postgresql://", "postgres://")


def chosen_location(location: str | None = None) -> str | None:
    """The one that was given, or else the environment's. None stands for the data folder."""
    return os.environ.get("TRIKTRAK_DATABASE") or None if location is None else location


def is_there() -> bool:
    """Whether the usual database could hold anything yet."""
    location = chosen_location()
    return bool(location and location.startswith(_POSTGRESQL)) or database_path(location).exists()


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


def open_database(location: str | None = None) -> "Database":
    location = chosen_location(location)
    if not (location and location.startswith(_POSTGRESQL)):
        from .sqlite import SqliteFile

        return SqliteFile(database_path(location))
    with needing_extra("postgresql"):
        from .postgresql import Postgresql
    return Postgresql(location)
