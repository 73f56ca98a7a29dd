"""The club's results, the log of their corrections, and their spreadsheet."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from ...service.club import access, results, sheets
from ...service.core import Caller
from ...store.club.log import LogKind, read_log
from ...store.club.results import Facts, Status, list_results
from ..requests import Paging, Request
from ..routing import Download, Routes
from ..seating import Length
from .views import (
    ClubResultView,
    FactsView,
    Game,
    MemberName,
    ResultId,
    Text,
    facts_view,
    names_of,
    result_views,
)

route = Routes()


class ResultQuery(Paging):
    member: str | None = None
    rules: Game | None = None
    is_pending: bool = Field(False, description="Those that await a confirmation, and no others.")


class StatedResult(Request):
    day: date
    winner: Text
    loser: Text
    length: Length
    rules: Game = "backgammon"

    def facts(self) -> Facts:
        return Facts(self.day, self.winner, self.loser, self.length, self.rules)


class NewResult(StatedResult):
    occurrence: int = Field(
        1, strict=True, ge=1, description="2 for that day's second match with just these facts."
    )


class EnteredResult(BaseModel):
    id: int
    state: Status
    is_repeat: bool = Field(description="It was there already, and nothing has changed.")


class Correction(BaseModel):
    time: datetime
    kind: LogKind
    actor: MemberName | None = Field(description="Null for a command on the server's computer.")
    before: FactsView | None
    after: FactsView | None
    members: list[MemberName] = Field(description="Of a merge, the duplicate comes first.")
    results: int = Field(description="That were imported.")


class ImportedResults(BaseModel):
    added: int
    already_there: int
    new_members: list[str]


@route("GET", "/club/results")
def read_results(caller: Caller, query: ResultQuery) -> list[ClubResultView]:
    """The latest first. Members also see those that were struck out."""
    with access.reading(caller) as connection:
        me = (access.member if query.is_pending else access.reader)(connection, caller)
        settled = [Status.COUNTED, *[Status.STRUCK] * bool(me)]
        states = [Status.PENDING] if query.is_pending else settled
        which = query.member, query.rules, query.offset, query.limit
        return result_views(connection, me, list_results(connection, states, *which))


@route("POST", "/club/results")
def enter_result(caller: Caller, new: NewResult) -> EnteredResult:
    """An organiser's counts at once. If the other player has entered it, this confirms it."""
    result, has_changed = results.enter(caller, new.facts(), new.occurrence)
    return EnteredResult(id=result.id, state=result.state, is_repeat=not has_changed)


@route("POST", "/club/results/{key}/confirm")
def confirm_result(caller: Caller, key: ResultId) -> None:
    results.confirm(caller, key)


@route("PATCH", "/club/results/{key}")
def correct_result(caller: Caller, key: ResultId, stated: StatedResult) -> None:
    """Make it say this, and count, even if it was struck out."""
    results.correct(caller, key, stated.facts())


@route("DELETE", "/club/results/{key}")
def strike_result(caller: Caller, key: ResultId) -> None:
    """It stays in the list, and no longer counts."""
    results.strike(caller, key)


@route("POST", "/club/records")
def attach_record(caller: Caller, result: ResultId, upload: bytes) -> None:
    """The body is the match file of a result."""
    results.attach_record(caller, result, upload)


@route("GET", "/club/results/{key}/record.{extension}")
def write_result_record(
    caller: Caller, key: ResultId, extension: Literal["mat", "sgf", "json"]
) -> Download:
    return Download(f"match-{key}.{extension}", results.read_record(caller, key, extension))


@route("GET", "/club/log")
def read_corrections(caller: Caller, query: Paging) -> list[Correction]:
    """The latest first."""
    with access.reading(caller) as connection:
        access.member(connection, caller)
        entries = read_log(connection, query.offset, query.limit)
        names = names_of(connection, (key for _, entry in entries for key in entry.everybody))
    return [
        Correction(
            time=time,
            kind=entry.kind,
            actor=names.get(entry.actor or ""),
            before=facts_view(entry.before, names) if entry.before else None,
            after=facts_view(entry.after, names) if entry.after else None,
            members=[names[key] for key in entry.members],
            results=entry.results,
        )
        for time, entry in entries
    ]


@route("POST", "/club/spreadsheet")
def import_results(
    caller: Caller,
    upload: bytes,
    rules: str = "backgammon",
    dates: Literal["dmy", "mdy"] | None = None,
) -> ImportedResults:
    """The body is a CSV file. `rules` is the game of the rows that name none."""
    return ImportedResults(**sheets.import_results(caller, upload, rules, dates)._asdict())


@route("GET", "/club/results.csv")
def export_results(caller: Caller) -> Download:
    return Download("club-results.csv", sheets.export_results(caller))
