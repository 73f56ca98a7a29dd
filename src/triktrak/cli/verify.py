"""`triktrak verify`."""

from typing import Annotated

import typer

from ..language import say
from ..rules.errors import FileError
from ..series.proof import Finding, check_dice
from .batch import Batch, Encoding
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
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Check every roll of a finished series against its seal."""
    batch = Batch([file], "backgammon", encoding)
    found = list(batch)
    batch.finish()
    if len(found) != 1:
        raise FileError("several_records", name=file)
    rolls, mismatches, unproved = check_dice(record := found[0].record, seal, salt)
    assert record.dice
    if as_json:
        lists = {"faults": _fields(mismatches), "not_proved": _fields(unproved)}
        print_json({"ok": not mismatches, "rolls": rolls, "seal": record.dice.seal} | lists)
    elif mismatches:
        print(say("verify.failed"), *mismatches[:_MISMATCHES_SHOWN], sep="\n")
    else:
        print(say("verify.passed", rolls=rolls))
        noted = {"seal": record.dice.seal, "salts": " ".join(record.dice.salts) or "-"}
        print(say("verify.as_noted") if seal and salt else say("verify.compare", **noted))
        print(*unproved, say("verify.limits"), sep="\n")
    if mismatches:
        raise typer.Exit(_NOT_PROVED)


def _fields(findings: list[Finding]) -> list[dict[str, str]]:
    return [{"code": each.code, "message": str(each)} for each in findings]
