"""Importing matches, reading their reviews, and taking them away as files."""

import asyncio
import io
from collections.abc import Iterable
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from ...analysis.match_review import MatchReview
from ...analysis.review import Decision
from ...engine.levels import DEEP_PLIES
from ...formats.dates import read_date
from ...formats.match_files import write_record
from ...formats.sources import Failure, Finder, Found
from ...rules.errors import FileError, excerpt
from ...rules.game import Colour
from ...rules.record import Record
from ...series.errors import ConflictError
from ...series.records import people_at, record_of
from ...service.errors import BusyError
from ...study.shelf import Shelf
from ...study.summaries import Shelved
from .. import limits
from ..hall import Hall
from ..refusals import Reason
from ..reviewer import DEEPEST, Reviewer
from ..views.matches import (
    DamagedListing,
    MatchListing,
    ReviewView,
    WholeMatch,
    game_listing,
    whole_match,
)
from ..views.positions import PositionView, decision_view
from ..visitors import Visitor
from .common import (
    InLines,
    Language,
    TheHall,
    TheReviewer,
    TheShelf,
    TheVisitor,
    attachment,
    speaking_as_asked,
)

router = APIRouter()

Label = Annotated[str | None, Field(max_length=100)]
_WORST_SHOWN = 5
_FILE_BODY = {"content": {"application/octet-stream": {}}, "required": True}


class Stored(BaseModel):
    id: str
    is_new: bool = Field(description="False if all of it was stored already.")
    is_corrected: bool = Field(description="Whether it has changed a match that was stored.")


class Heading(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    white: Label = None
    black: Label = None
    event: Label = None
    round: Label = None
    place: Label = None
    date: Label = None
    annotator: Label = None


class Refused(Reason):
    name: str


class Imported(BaseModel):
    matches: list[Stored] = []
    positions: list[PositionView] = Field(default=[], description="These are not stored.")
    failures: list[Refused] = []


@router.post("/matches", openapi_extra={"requestBody": _FILE_BODY})
async def import_matches(
    request: Request,
    hall: TheHall,
    visitor: TheVisitor,
    shelf: TheShelf,
    reviewer: TheReviewer,
    name: Annotated[str, Query(max_length=1000)] = "",
    encoding: Annotated[str | None, Query(description="Of its text. Null guesses it.")] = None,
) -> Imported:
    """The body is a match file of any kind, or a zip of them. Their analysis begins at once.

    A file that cannot be read is listed in `failures`, and the status is still 200.
    """
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise FileError("multipart")
    finds = Finder(encoding=encoding, is_bounded=True).in_stream(
        name, io.BytesIO(await request.body())
    )
    return await asyncio.to_thread(_store, finds, _Quota(hall, visitor, shelf), shelf, reviewer)


class _Quota:
    """What a stranger may still store."""

    def __init__(self, hall: Hall, visitor: Visitor, shelf: Shelf) -> None:
        self._hall, self._visitor, self._shelf = hall, visitor, shelf
        self._stored: int | None = None

    def spend(self, record: Record) -> None:
        if self._visitor.address is not None:
            size = len(write_record(record, "json"))
            self._stored = (self._stored or self._shelf.size()) + size
            if self._stored > limits.STORED_MATCHES:
                raise BusyError("player_stores_too_much")
            self._hall.charge(self._visitor, size)


def _store(
    finds: Iterable[Found | Failure], quota: _Quota, shelf: Shelf, reviewer: Reviewer
) -> Imported:
    imported = Imported()
    for find in finds:
        if isinstance(find, Failure):
            if not find.is_other_file:
                imported.failures.append(Refused(name=find.name, **dict(Reason.of(find.error))))
        elif find.record.is_position:
            imported.positions.append(PositionView.of(find.record.games[0].situation(0)))
        else:
            try:
                quota.spend(find.record)
            except BusyError as error:
                imported.failures.append(Refused(name=find.name, **dict(Reason.of(error))))
                break
            imported.matches.append(Stored(**shelf.keep(find.record, find.name)._asdict()))
    reviewer.wake(imported.matches[0].id if imported.matches else None, is_new=True)
    return imported


@router.post("/tables/{key}/review")
async def review_table(
    key: str, hall: TheHall, visitor: TheVisitor, shelf: TheShelf, reviewer: TheReviewer
) -> Stored:
    """Analyse the finished games of a series."""
    table = (await hall.room(key, visitor)).table
    kept = await asyncio.to_thread(
        lambda: shelf.keep(
            record_of(table), "", key, people_at(table.setup, visitor.colours(table))
        )
    )
    reviewer.wake(kept.id, len(table.games), kept.is_new)
    return Stored(**kept._asdict())


@router.get("/matches")
def list_matches(
    shelf: TheShelf,
    reviewer: TheReviewer,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> list[MatchListing | DamagedListing]:
    """The last stored first."""
    reviewer.wake()
    return [
        MatchListing.of(each) if isinstance(each, Shelved) else DamagedListing(id=each.id)
        for each in shelf.matches(offset, limit)
    ]


@router.get("/matches/{key}")
def read_match(
    key: str, shelf: TheShelf, reviewer: TheReviewer, in_lines: InLines = None
) -> WholeMatch:
    """With as much of its analysis as there is so far."""
    is_deepening = reviewer.deep.is_working_on(key)  # asked first, so that no last game is missed
    match, record = shelf.load(key)
    _hurry(reviewer, match)
    return whole_match(match, record, _worst(shelf, match), in_lines, is_deepening)


@router.patch("/matches/{key}", status_code=204)
def edit_match(key: str, heading: Heading, shelf: TheShelf) -> None:
    """Change its names and details. Its drills and progress follow the names."""
    if heading.date and read_date(heading.date)[1]:
        raise FileError("bad_date", text=excerpt(heading.date))
    shelf.edit(key, heading.model_dump(exclude_none=True))


@router.post("/matches/{key}/again", status_code=204)
def review_again(key: str, shelf: TheShelf, reviewer: TheReviewer) -> None:
    """Begin to analyse afresh the games that another engine has reviewed."""
    shelf.forget_outdated_reviews(key)
    reviewer.wake(key, is_new=True)


@router.post("/matches/{key}/deep", status_code=204)
def deepen_match(key: str, shelf: TheShelf, reviewer: TheReviewer) -> None:
    """Begin to judge the mistakes and close calls of an analysed match by short rollouts."""
    if not MatchListing.of(shelf.load(key)[0]).is_final:
        raise ConflictError("not_reviewed")
    reviewer.deep.begin(shelf, key)


def _hurry(reviewer: Reviewer, match: Shelved, number: int = 0) -> None:
    reviewer.check(match.id)
    reviewer.wake(match.id, number)


def _worst(shelf: Shelf, match: Shelved) -> list[tuple[int, int, Decision]]:
    """A bot's mistakes are left out, unless nobody else played."""
    people = dict(zip(Colour, match.summary.people, strict=True))
    sides = [colour for colour in Colour if people[colour] is not None or not match.series]
    costs = {number: game.worst for number, game in enumerate(match.games, 1) if game}
    worst: list[tuple[int, int, Decision]] = []
    for number in sorted(costs, key=lambda number: -costs[number]):
        if len(worst) == _WORST_SHOWN and costs[number] <= worst[-1][2].cost:
            break
        review = shelf.review(match, number)
        worst += [
            (number, index, decision)
            for index, decision in enumerate(review.decisions if review else ())
            if decision.is_mistake and decision.colour in (sides or Colour)
        ]
        worst = sorted(worst, key=lambda each: -each[2].cost)[:_WORST_SHOWN]
    return worst


@router.get("/matches/{key}/games/{number}")
def read_review(
    key: str, number: int, shelf: TheShelf, reviewer: TheReviewer, in_lines: InLines = None
) -> ReviewView:
    is_deepening = reviewer.deep.is_working_on(key)
    match, record = shelf.load(key)
    review = shelf.review(match, number)
    _hurry(reviewer, match, number)
    return ReviewView(
        match=MatchListing.of(match),
        game=game_listing(match, record, number),
        decisions=[decision_view(each, in_lines) for each in review.decisions] if review else None,
        is_final=bool(review and review.plies >= (DEEP_PLIES if is_deepening else DEEPEST)),
    )


@router.get("/matches/{key}/file.{extension}", response_class=Response)
def write_match(
    key: str,
    extension: Literal["mat", "sgf", "json", "html"],
    shelf: TheShelf,
    language: Language = None,
) -> Response:
    """The match as a file; or in HTML, the report of its analysis."""
    match, record = shelf.load(key)
    name = f"match-{match.id}.{extension}"
    if extension != "html":
        return attachment(write_record(record, extension).encode(), name)

    from ...analysis.report import write_report

    found = (shelf.review(match, number + 1) for number in range(len(match.games)))
    if len(reviews := [review for review in found if review]) < len(match.games):
        raise ConflictError("not_reviewed")
    with speaking_as_asked(language):
        report = "".join(write_report([MatchReview(match.summary.name, record, reviews)]))
    return attachment(report.encode(), name)


@router.delete("/matches/{key}", status_code=204)
def delete_match(key: str, shelf: TheShelf) -> None:
    """Forget a match, its analysis and its drills."""
    shelf.delete(key)
