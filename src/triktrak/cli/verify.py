"""`triktrak verify`."""

from typing import Annotated

import typer

from ..language import say
from ..rules.errors import FileError
from ..table.proof import check_dice
from .batch import Batch
from .common import Json, print_json

_NOT_PROVED = 1
_MISMATCHES_SHOWN = 10


def verify(
    file: Annotated[str, typer.Argument(help="The .json record of a finished series.")],
    seal: Annotated[
        str | None, typer.Option(metavar="HEX", help="The seal that you noted before the game.")
    ] = None,
    salt: Annotated[
        str | None, typer.Option(metavar="HEX", help="The number that your browser added.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check every roll of a finished series against its seal."""
    batch = Batch([file], "backgammon")
    found = list(batch)
    batch.finish()
    if len(found) != 1:
        raise FileError("several_records", name=file)
    rolls, mismatches = check_dice(record := found[0].record, seal, salt)
    assert record.dice
    if as_json:
        faults = [{"code": each.code, "message": str(each)} for each in mismatches]
        print_json({"ok": not faults, "rolls": rolls, "seal": record.dice.seal, "faults": faults})
    elif mismatches:
        print(say("verify.failed"), *mismatches[:_MISMATCHES_SHOWN], sep="\n")
    else:
        print(say("verify.passed", rolls=rolls))
        noted = {"seal": record.dice.seal, "salts": " ".join(record.dice.salts) or "-"}
        print(say("verify.as_noted") if seal and salt else say("verify.compare", **noted))
        print(say("verify.limits"))
    if mismatches:
        raise typer.Exit(_NOT_PROVED)
