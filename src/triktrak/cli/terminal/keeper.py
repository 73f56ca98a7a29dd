"""Storing the terminal's series, and carrying on where that cannot be done."""

from collections.abc import Callable
from contextlib import suppress

from ...rules.errors import InvalidOptionError, TriktrakError
from ...series.actions import Action
from ...series.archive import Archive, Listing
from ...series.errors import ConflictError
from ...series.table import Table
from ...store.errors import StoreError
from ...store.location import is_there, open_database


class Keeper:
    """A series is stored from a person's first action. What fails to be stored is tried again."""

    def __init__(self, complain: Callable[[TriktrakError], None]) -> None:
        self._complain = complain
        self._opened: Archive | None = None
        self._unsaved: list[Action] = []
        self._worth_keeping = self._failing = False

    def farewell(self, table: Table) -> str:
        """The code of the last words, after a last try at what is not stored."""
        if self._worth_keeping and self._unsaved:
            try:
                self._archive().save(table, self._unsaved)
            except TriktrakError:
                return "not_kept"
        return "kept" if self._worth_keeping and table.is_unfinished else "goodbye"

    def keep(self, table: Table, action: Action, by_person: bool) -> None:
        """Raises ConflictError if the series went on somewhere else."""
        self._unsaved.append(action)
        self._worth_keeping |= by_person
        if not self._worth_keeping:
            return
        try:
            self._archive().save(table, self._unsaved)
            self._unsaved, self._failing = [], False
        except ConflictError:
            raise
        except TriktrakError as error:
            if not self._failing:
                self._complain(error)
            self._failing = True

    def load(self, key: str) -> Table:
        table = self._archive().load(key)
        self._unsaved, self._worth_keeping = [], True
        return table

    def has_unfinished(self) -> bool:
        with suppress(StoreError):
            return bool(self._unfinished())
        return False

    def resume(self, other_than: Table) -> Table:
        """The latest unfinished series that can be read."""
        damage: list[StoreError] = []
        for key in (key for key in self._unfinished() if key != other_than.setup.id):
            try:
                table = self.load(key)
            except StoreError as error:
                damage.append(error)
            else:
                for skipped in damage:
                    self._complain(skipped)
                return table
        raise damage[0] if damage else InvalidOptionError("nothing_to_resume")

    def forget(self, table: Table) -> None:
        if table.version > len(self._unsaved):
            self._archive().delete(table.setup.id)
        self._worth_keeping = False

    def close(self) -> None:
        if self._opened:
            self._opened.database.close()

    def _unfinished(self) -> list[str]:
        listings = self._archive().games(only_open=True) if is_there() else []
        return [
            each.setup.id if isinstance(each, Listing) else each.table
            for each in listings
            if not (isinstance(each, Listing) and each.setup.live)
        ]

    def _archive(self) -> Archive:
        self._opened = self._opened or Archive(open_database())
        return self._opened
