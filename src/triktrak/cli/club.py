"""`triktrak club`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..files import writing_whole
from ..language import say
from ..rules.errors import FileError
from ..rules.variants import find_ruleset
from .backup import Location
from .common import Json, Rules, make_console, print_json

if TYPE_CHECKING:
    import sqlalchemy as sa

club = typer.Typer(
    rich_markup_mode=None, help="Import and export a club's results; show its ladder."
)


@contextmanager
def _reading(location: str | None) -> Iterator["sa.Connection"]:
    from ..store.club.ladder import bring_up_to_date
    from ..store.location import open_database

    with closing(open_database(location)) as database:
        bring_up_to_date(database)
        with database.reading() as connection:
            yield connection


@club.command("import")
def import_results(
    file: Annotated[Path, typer.Argument(help="A CSV file with date, winner, loser and length.")],
    rules: Annotated[
        str, typer.Option(metavar="NAME", help="The game of the rows that name none.")
    ] = "backgammon",
    dates: Annotated[
        Literal["dmy", "mdy"] | None,
        typer.Option(help="Whether the day or the month comes first, if the file does not show."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The text's encoding.  [default: guessed]")
    ] = None,
    database: Location = None,
    as_json: Json = False,
) -> None:
    """Add past results from a spreadsheet. Those that the club has already are left alone."""
    from ..club.spreadsheet import LARGEST_SPREADSHEET, read_results
    from ..store.club.ladder import rate
    from ..store.club.sheets import import_lines
    from ..store.location import open_database

    try:
        with file.open("rb") as source:
            lines = read_results(source.read(LARGEST_SPREADSHEET + 1), rules, encoding, dates)
    except OSError as error:
        raise FileError("cannot_read_sheet", path=str(file), reason=error.strerror) from error
    with closing(open_database(database)) as opened, opened.writing() as connection:
        imported = import_lines(connection, lines, None)
        rate(connection)
    if as_json:
        print_json(imported._asdict())
        return
    print(say("web.club.imported", added=imported.added, there=imported.already_there))
    if imported.new_members:
        print(say("web.club.new_members", names=", ".join(imported.new_members)))


@club.command("export")
def export_results(
    file: Annotated[Path, typer.Argument(help="A new CSV file.")], database: Location = None
) -> None:
    """Write the results that count to a spreadsheet."""
    from ..club.spreadsheet import write_results
    from ..store.club.sheets import export_lines

    # The club's own spreadsheet may have columns that were never imported.
    if file.is_file() and file.stat().st_size:
        raise FileError("sheet_exists", path=str(file))
    with _reading(database) as connection:
        lines = export_lines(connection)
    try:
        with writing_whole(file) as draft:
            draft.write(write_results(lines))
    except OSError as error:
        raise FileError("cannot_write", path=str(file), reason=error.strerror) from error
    print(say("club.exported", path=str(file), results=len(lines)))


@club.command()
def ladder(rules: Rules = "backgammon", database: Location = None, as_json: Json = False) -> None:
    """List the members by their ratings in one game."""
    from rich.table import Table

    from ..store.club.ladder import rated_games, rungs

    game = find_ruleset(rules).game
    with _reading(database) as connection:
        found, games = rungs(connection, game), rated_games(connection)
    if as_json:
        players = [{"name": name, **standing._asdict()} for _, name, standing in found]
        print_json({"rules": game, "players": players})
    elif not found:
        print(
            say("club.other_ladders", rules=game, games=games) if games else say("club.no_results")
        )
    else:
        table = Table("", say("web.club.member"), box=None, padding=(0, 0, 0, 2))
        for heading in ("rating", "experience", "score"):
            table.add_column(say(f"web.club.{heading}"), justify="right")
        for place, (_, name, (rating, experience, wins, losses)) in enumerate(found, 1):
            table.add_row(f"{place}.", name, f"{rating:.2f}", str(experience), f"{wins}-{losses}")
        make_console().print(table)
