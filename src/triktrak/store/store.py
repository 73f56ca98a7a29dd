"""The database as the service is given it."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from .database import Database
from .series import SeriesRepository, Update

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Store:
    """Uses the database at once, in the caller's thread. A host may override how that is done."""

    def __init__(self, database: Database) -> None:
        self.database = database

    async def call(
        self,
        work: Callable[Arguments, Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        """Call a function that waits for the database."""
        return work(*arguments, **keywords)

    async def save(self, update: Update) -> None:
        """Store a table's latest actions, and return once they are on the disk."""
        SeriesRepository(self.database).save(update)
