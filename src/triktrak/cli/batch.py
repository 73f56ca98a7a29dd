"""What the commands that read match files share."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..formats.sources import Failure, Finder, Found
from ..language import say
from ..rules.arguments import checked_count
from ..rules.errors import TriktrakError, UnreadableError
from ..rules.id_options import split_options
from ..rules.ids import read_id
from ..rules.record import Record
from ..rules.situation import Situation
from ..rules.variants import BACKGAMMON, RULESETS, find_ruleset
from .common import BAD_INPUT, completing, note

SOURCE_HELP = "A match file, a folder, a zip, an ID, or - for standard input."
IdRules = Annotated[
    str,
    typer.Option(
        "--rules", metavar="NAME", help="The rules of an ID.", autocompletion=completing(RULESETS)
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of the text, like windows-1251.  [default: a guess]"),
]
GameNumber = Annotated[int | None, typer.Option("--game", metavar="N", min=1, help="One game.")]
TurnNumber = Annotated[
    int | None, typer.Option("--turn", metavar="N", min=1, help="The position at this turn of it.")
]


class Batch:
    """The matches in some sources. Bad files are reported as they are met, and passed over."""

    def __init__(self, sources: Iterable[str], rules: str, encoding: str | None) -> None:
        self._sources, self._rules = sources, find_ruleset(rules).name
        self._finder = Finder(self._rules, encoding)
        self.failures: list[dict[str, Any]] = []

    def __iter__(self) -> Iterator[Found]:
        for find in (find for source in self._sources for find in self._finds(source)):
            if isinstance(find, Found):
                yield find
            elif find.is_other_file:
                note(say("batch.skipped", name=find.name))
            else:
                self.fail(find.name, find.error)

    def fail(self, name: str, error: TriktrakError) -> None:
        note(f"triktrak: {name}: {error}")
        self.failures.append({"file": name, "code": error.code, "message": str(error)})

    def finish(self) -> None:
        if self.failures:
            raise typer.Exit(BAD_INPUT)

    def _finds(self, source: str) -> Iterable[Found | Failure]:
        if source == "-":
            return self._finder.in_stream(say("batch.standard_input"), sys.stdin.buffer)
        if os.path.lexists(source) or not _is_id(source):
            return self._finder.in_path(Path(source or " "))
        try:
            return [Found(source, Record.of_position(Situation.read(source, self._rules)))]
        except TriktrakError as error:
            return [Failure(source, error)]


def _is_id(text: str) -> bool:
    try:
        return bool(read_id(split_options(text)[0], BACKGAMMON.facing))
    except UnreadableError:
        return text.upper().startswith(("XGID=", "OGID="))


def chosen_position(record: Record, game: int | None, turn: int | None) -> Situation:
    """Return the position at a game and a turn, or by default the end of the last game."""
    number = checked_count("--game", game or (1 if turn else len(record.games)), len(record.games))
    last = len(record.games[number - 1].plays) + 1
    return record.games[number - 1].situation(checked_count("--turn", turn or last, last) - 1)
