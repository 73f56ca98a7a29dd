"""`triktrak convert`."""

import os
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..files import write_whole
from ..formats.matches import MATCH_FORMATS, write_record
from ..language import say
from ..render.picture import draw_png, draw_svg
from ..rules.errors import FileError, InvalidOptionError, excerpt
from ..rules.record import Record
from .batch import SOURCE_HELP, Batch, GameNumber, IdRules, TurnNumber, chosen_position
from .common import note

_FORMATS = (*MATCH_FORMATS, "svg", "png")


def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help=SOURCE_HELP)],
    out: Annotated[
        str,
        typer.Argument(
            metavar="OUT",
            help=f"A file that ends in .{', .'.join(_FORMATS)}. The ending alone prints it.",
        ),
    ],
    game: GameNumber = None,
    turn: TurnNumber = None,
    rules: IdRules = "backgammon",
) -> None:
    """Write a match in another format, or a position as a picture."""
    extension = out.rpartition(".")[2].lower()
    if extension not in _FORMATS:
        raise InvalidOptionError("unknown_format", name=excerpt(out), choices=_FORMATS)
    batch = Batch([source], rules)
    finds = list(islice(batch, 2))
    batch.finish()
    if finds[1:]:
        raise FileError("several_matches", name=source)
    content = _content(finds[0].record, extension, game, turn)
    for oddity in finds[0].record.oddities:
        if not (turn and oddity.code == "unfinished"):
            note(f"! {oddity}")
    if out.lower().lstrip(".") == extension:
        sys.stdout.buffer.write(content)
        return
    if os.path.exists(source) and os.path.exists(out) and Path(out).samefile(source):  # noqa: PTH110
        raise InvalidOptionError("same_file", path=out)
    try:
        write_whole(Path(out), content)
    except OSError as error:
        raise FileError("cannot_write", path=out, reason=error.strerror) from error
    print(say("batch.wrote", path=out))


def _content(record: Record, extension: str, game: int | None, turn: int | None) -> bytes:
    situation = chosen_position(record, game, turn)
    if extension not in MATCH_FORMATS:
        return draw_png(situation) if extension == "png" else draw_svg(situation).encode()
    if turn:
        record = replace(Record.of_position(situation), players=record.players)
    elif game:
        chosen = record.games[game - 1]
        record = replace(record, rules=chosen.rules, games=(chosen,), dice=None)
    return write_record(record, extension).encode()
