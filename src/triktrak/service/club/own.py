"""What a member does with their own things: having them analysed, and taking them away."""

import io
import json
import zipfile
from contextlib import suppress

from ...club.spreadsheet import write_results
from ...store.backup import BackupRepository
from ...store.club.performance import unreviewed_tables
from ...store.club.results import Status, list_results, load_record
from ...store.club.sheets import export_lines
from ...store.club.tournaments import StoredTournament, tournaments_of
from ...store.errors import NotFoundError
from .. import study
from ..core import Caller
from . import access


async def review_recent_matches(caller: Caller) -> None:
    """Analyse all of a member's recent matches here, so that their PR is not of the best few."""

    def find() -> list[str]:
        with access.reading(caller) as connection:
            return unreviewed_tables(connection, access.member(connection, caller).id, caller.owner)

    for key in await caller.service.store.call(find):
        with suppress(NotFoundError):
            await study.review_table(caller, key)


def own_data(caller: Caller) -> bytes:
    """Return a zip of a member's details, results and match files, with a backup of their games."""
    file, games = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with access.reading(caller) as connection:
            me = access.past_or_present(connection, caller)
            details = {"club": access.the_club(connection).name, **me._asdict()}
            archive.writestr("member.json", json.dumps(details, ensure_ascii=False, indent=2))
            archive.writestr("results.csv", write_results(export_lines(connection, me.id)))
            places = [_place(each, me.id) for each in tournaments_of(connection, me.id)]
            archive.writestr("tournaments.json", json.dumps(places, ensure_ascii=False, indent=2))
            for result in list_results(connection, [Status.COUNTED], me.id):
                if record := load_record(connection, result.id):
                    archive.writestr(f"matches/{result.facts.day}-{result.id}.json", record)
        # The seed of a series that is not over would show the rolls to come.
        backups = BackupRepository(caller.service.store.database, caller.owner, caller.player)
        backups.back_up(games, {}, only_over=True)
        archive.writestr("games.triktrak", games.getvalue())
    if caller.charge:
        caller.charge(file.tell())
    return file.getvalue()


def _place(stored: StoredTournament, member: str) -> dict[str, object]:
    [rank] = (each for each in stored.tournament.standings if each.member == member)
    return {"name": stored.terms.name, "day": str(stored.time.date()), **rank._asdict()}
