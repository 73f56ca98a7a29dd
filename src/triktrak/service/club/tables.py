"""What an online table means to the club."""

from typing import NamedTuple

from ...store.club.members import present_member_of
from ...store.club.tournaments import tournament_at
from ..core import Caller
from . import access


class ClubTable(NamedTuple):
    is_rated: bool
    tournament: tuple[str, str] | None  # its ID and name


def club_table(caller: Caller, key: str) -> ClubTable:
    """A table is rated if its terms allow it, and only members have sat down so far."""
    with access.reading(caller) as connection:
        access.member(connection, caller)
    table = caller.series.load(key)
    with access.reading(caller) as connection:
        seated = [present_member_of(connection, each) for each in table.holders.values()]
        return ClubTable(
            bool(table.setup.rated_length) and all(seated), tournament_at(connection, key)
        )
