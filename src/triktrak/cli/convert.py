"""`triktrak convert`."""

import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path, PureWindowsPath
from typing import Annotated

import typer

from ..files import write_whole
from ..formats.fingerprint import holds_all_of
from ..formats.match_files import MATCH_FORMATS, left_out, read_records, write_record
from ..formats.sources import Finder, Found
from ..language import say
from ..render.forum import write_position
from ..render.picture import draw_png, draw_svg
from ..rules.errors import FileError, InvalidOptionError, TriktrakError, excerpt
from ..rules.record import FileWarning, Record
from .batch import SOURCE_HELP, Batch, Encoding, GameNumber, IdRules, TurnNumber, chosen_position
from .common import note, spelled_out

_FORMATS = (*MATCH_FORMATS, "svg", "png")
_LONGEST_STEM = 60  # A letter takes up to 4 bytes, and a file's name at most 255.


def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help=SOURCE_HELP)],
    out: Annotated[
        str,
        typer.Argument(
            metavar="OUT",
            help=f"A file that ends in .{', .'.join(_FORMATS)}. The ending alone prints it.",
        ),
    ],
    into: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write every match of IN there, under its own name."),
    ] = None,
    game: GameNumber = None,
    turn: TurnNumber = None,
    rules: IdRules = "backgammon",
    encoding: Encoding = None,
    force: Annotated[bool, typer.Option("--force", help="Replace whatever OUT holds.")] = False,
) -> None:
    """Write a match in another format, or a position as a picture or a text board."""
    extension = out.rpartition(".")[2].lower()
    if extension not in _FORMATS:
        raise InvalidOptionError("unknown_format", name=excerpt(out), choices=_FORMATS)
    source = source if os.path.lexists(source) else spelled_out(source, rules)
    batch, is_ending = Batch([source], rules, encoding), out.lower().lstrip(".") == extension
    if into:
        if not is_ending:
            raise InvalidOptionError("into_needs_ending", name=excerpt(out))
        _convert_all(
            batch, into, extension, partial(_content, extension=extension, game=game, turn=turn)
        )
        return
    finds = list(islice(batch, 2))
    batch.finish()
    if finds[1:]:
        raise FileError("several_matches", name=source)
    content = _content(finds[0].record, extension, game, turn)
    for warning in _warnings(finds[0].record, extension):
        if not (turn and warning.code == "unfinished"):
            note(f"! {warning}")
    if is_ending:
        sys.stdout.buffer.write(content)
        return
    if os.path.exists(source) and os.path.exists(out) and Path(out).samefile(source):  # noqa: PTH110
        raise InvalidOptionError("same_file", path=out)
    try:
        if extension in MATCH_FORMATS and not force and _would_lose(Path(out), content):
            raise FileError("would_overwrite", path=out)
        write_whole(Path(out), content)
    except OSError as error:
        raise FileError("cannot_write", path=out, reason=error.strerror) from error
    print(say("batch.wrote", path=out))


def _warnings(record: Record, extension: str) -> list[FileWarning]:
    return [*record.warnings, *(left_out(record, extension) if extension in MATCH_FORMATS else ())]


def _would_lose(path: Path, content: bytes) -> bool:
    """Tell whether a file holds anything but an earlier copy of the match that is to be written."""
    if not (path.is_file() and path.stat().st_size):
        return False
    [new] = read_records(content)
    old, *others = islice(Finder().in_path(path), 2)
    if others or not isinstance(old, Found) or old.record.unread:
        return True
    if new.is_position:
        return old.record != new
    return not holds_all_of(new, old.record) or bool(old.record.dice and not new.dice)


def _convert_all(
    batch: Batch, folder: Path, extension: str, write: Callable[[Record], bytes]
) -> None:
    for found in batch:
        try:
            content = write(found.record)
        except TriktrakError as error:
            batch.fail(found.name, error)
            continue
        for warning in _warnings(found.record, extension):
            note(f"! {found.name}: {warning}")
        _write_into(folder, PureWindowsPath(found.name).stem, extension, content)
    batch.finish()


def _write_into(folder: Path, stem: str, extension: str, content: bytes) -> None:
    """Write a file into a folder. If another file has its name, take the next free name."""
    stem = re.sub(r'[<>:"|?*\x00-\x1f]', "_", stem)[:_LONGEST_STEM]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / f"{stem}{f'-{number}' * (number > 1)}.{extension}"
            if not os.path.lexists(path):
                write_whole(path, content)
                print(say("batch.wrote", path=path))
                return
            if path.is_file() and path.read_bytes() == content:
                print(say("batch.unchanged", path=path))
                return
    except OSError as error:
        raise FileError("cannot_write", path=str(folder), reason=error.strerror) from error


def _content(record: Record, extension: str, game: int | None, turn: int | None) -> bytes:
    situation = chosen_position(record, game, turn)
    if extension not in MATCH_FORMATS:
        return draw_png(situation) if extension == "png" else draw_svg(situation).encode()
    if extension == "txt" and (turn or record.is_position):
        return write_position(situation).encode()
    if turn:
        record = replace(Record.of_position(situation), players=record.players)
    elif game:
        chosen = record.games[game - 1]
        record = replace(record, rules=chosen.rules, games=(chosen,), dice=None, stated_result=None)
    return write_record(record, extension).encode()
