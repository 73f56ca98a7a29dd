"""`triktrak backup` and `triktrak restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ..files import writing_whole
from ..language import say
from ..rules.errors import FileError
from .common import Json, print_json

Location = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        help="A file, sqlite:///FILE or postgresql://HOST/NAME.  [default: your data folder]",
    ),
]


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or an earlier backup to replace.")],
    database: Location = None,
    as_json: Json = False,
) -> None:
    """Write all your games, matches and studies to one file."""
    from ..store.backup import BackupRepository
    from ..store.backup_file import is_backup
    from ..store.location import chosen_location, database_path, open_database

    # A mistyped path would otherwise give an empty backup, in the place of a good one.
    location = chosen_location(database)
    if not (location or "").startswith(("postgresql://", "postgres://")):
        path = database_path(location)
        if not path.exists():
            raise FileError("nothing_to_back_up", path=str(path))
    try:
        if file.exists() and not (file.is_file() and (is_backup(file) or not file.stat().st_size)):
            raise FileError("not_a_backup", path=str(file))
        with closing(open_database(database)) as opened, writing_whole(file) as draft:
            Path(draft.name).chmod(0o600)  # it holds seeds
            contents = BackupRepository(opened).back_up(draft, {})
    except OSError as error:
        raise FileError("cannot_write", path=str(file), reason=error.strerror) from error
    if as_json:
        print_json({"file": str(file), **contents._asdict()})
        return
    print(say("backup.wrote", path=str(file), series=contents.series, matches=contents.matches))
    if contents.left_out:
        print(say("backup.left_out", tables=contents.left_out))


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or another games.sqlite.")],
    database: Location = None,
    as_json: Json = False,
) -> None:
    """Merge a backup with your games, matches and studies. Nothing is removed."""
    from ..api.backup import RestoreReport
    from ..store.backup import BackupRepository
    from ..store.location import open_database

    try:
        if (log := Path(f"{file}-wal")).exists() and log.stat().st_size:
            raise FileError("database_in_use", path=str(file))
        with file.open("rb") as source, closing(open_database(database)) as opened:
            report = RestoreReport.of(BackupRepository(opened).restore(source))
    except OSError as error:
        raise FileError("cannot_read_backup", path=str(file), reason=error.strerror) from error
    if as_json:
        print_json(report.model_dump())
        return
    print(say("backup.series", **report.series.model_dump()))
    print(say("backup.matches", **report.matches.model_dump()))
    if unreadable := report.series.unreadable + report.matches.unreadable:
        print(say("backup.unreadable", things=unreadable))
    if report.left_out:
        print(say("backup.left_out", tables=report.left_out))
