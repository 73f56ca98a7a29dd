"""The club's results as a spreadsheet, in and out."""

from typing import Literal

from ...club.spreadsheet import read_results, write_results
from ...store.club.ladder import rate
from ...store.club.sheets import Imported, export_lines, import_lines
from ..core import Caller
from . import access


def import_results(
    caller: Caller, content: bytes, rules: str, dates: Literal["dmy", "mdy"] | None
) -> Imported:
    """Add all the results of a file that the club lacks, or none if any row is bad."""
    with access.reading(caller) as connection:
        access.organiser(connection, caller)  # before the work of reading it
    lines = read_results(content, rules, dates=dates)
    with access.writing(caller) as connection:
        imported = import_lines(connection, lines, access.organiser(connection, caller).id)
        rate(connection)
    return imported


def export_results(caller: Caller) -> bytes:
    with access.reading(caller) as connection:
        access.member(connection, caller)
        return write_results(export_lines(connection))
