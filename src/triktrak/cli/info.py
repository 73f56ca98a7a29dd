"""`triktrak info`."""

from typing import Annotated, Any

import typer

from ..formats.sources import Found
from ..render.records import describe_game, describe_record, record_fields
from ..rules.game import Colour
from .batch import SOURCE_HELP, Batch, Encoding, GameNumber, IdRules, TurnNumber, chosen_position
from .common import Json, print_json


def info(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=SOURCE_HELP)],
    game: GameNumber = None,
    turn: TurnNumber = None,
    rules: IdRules = "backgammon",
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Summarise a match and list any faults in its file. For a position, give its IDs."""
    batch, summaries = Batch(files, rules, encoding), []
    for count, found in enumerate(batch):
        ids = _ids(found, game, turn)
        if as_json:
            summaries.append({"file": found.name} | record_fields(found.record) | ids)
        else:
            print(*[""] * bool(count), *_lines(found, ids), sep="\n")
    if len(summaries) == 1 and not batch.failures:
        print_json(summaries[0])
    elif summaries:
        print_json({"matches": summaries, "failures": batch.failures})
    batch.finish()


def _ids(found: Found, game: int | None, turn: int | None) -> dict[str, Any]:
    if not (game or turn or found.record.is_position):
        return {}
    situation = chosen_position(found.record, game, turn)
    ids = {"id": situation.position.id, "gnubg_id": situation.gnubg_id, "xgid": situation.xgid}
    return ids | {"rules": situation.rules.name}


def _lines(found: Found, ids: dict[str, str]) -> list[str]:
    record = found.record
    if ids:
        option = [f"--rules {ids['rules']}"] * (ids["rules"] != "backgammon")
        return [f"Position ID: {ids['id']}", f"GNUbgID: {ids['gnubg_id']}", ids["xgid"], *option]
    return [
        *heading(found),
        *(f"  {describe_game(record, number)}" for number in range(1, len(record.games) + 1)),
        *(f"! {warning}" for warning in record.warnings),
    ]


def heading(found: Found) -> list[str]:
    record = found.record
    lines = [f"{found.name}: {' - '.join(map(record.name, Colour))}", describe_record(record)]
    return lines + [", ".join(record.details.values())] * bool(record.details)
