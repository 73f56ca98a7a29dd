"""The terminal's store. It lets the game go on where the database cannot be used."""

from collections.abc import Callable
from functools import cached_property

from ...rules.errors import TriktrakError
from ...series.actions import Action
from ...series.errors import ConflictError
from ...series.table import Table
from ...store.database import Database
from ...store.location import open_database
from ...store.series import SeriesRepository, Update
from ...store.store import Store


class Autosave(Store):
    """Holds actions back until a series `is_worth_keeping`, and tries failed ones again later."""

    def __init__(self, complain: Callable[[TriktrakError], None]) -> None:
        self._complain = complain
        self.unsaved: list[Action] = []
        self.is_worth_keeping = self._is_failing = False

    @cached_property
    def database(self) -> Database:  # type: ignore[override]
        return open_database()

    async def save(self, update: Update) -> None:
        table, actions = update
        self.unsaved += actions
        try:
            self.flush(table)
        except ConflictError:  # the series has gone on somewhere else
            raise
        except TriktrakError as error:
            if not self._is_failing:
                self._complain(error)
            self._is_failing = True

    def flush(self, table: Table) -> None:
        if self.is_worth_keeping and self.unsaved:
            SeriesRepository(self.database).save((table, self.unsaved))
            self.unsaved, self._is_failing = [], False

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()
