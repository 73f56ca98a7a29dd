"""Importing matches, reading their reviews, and taking them away as files."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ..formats.sources import Failure
from ..rules.situation import Situation
from ..service import study
from ..service.core import Caller
from .errors import Reason
from .requests import InLines, Language, Paging, Request, speaking_as_asked
from .routing import Download, Routes
from .views.matches import (
    DamagedListing,
    MatchListing,
    ReviewView,
    WholeMatch,
    match_listing,
    review_view,
    whole_match,
)
from .views.positions import PositionView

route = Routes()

Label = Annotated[str | None, Field(max_length=100)]


class Stored(BaseModel):
    id: str
    is_new: bool = Field(description="False if all of it was stored already.")
    is_corrected: bool = Field(description="Whether it has changed a match that was stored.")


class Heading(Request):
    """What is left out stays as it is."""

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


class NewComment(Request):
    action: int = Field(ge=0, description="Counts the rolls and cube calls. 0 is the game itself.")
    comment: str = Field(max_length=4000, description="An empty one removes the comment.")


@route("POST", "/matches")
def import_matches(
    caller: Caller,
    upload: bytes,
    name: Annotated[str, Field(max_length=1000)] = "",
    encoding: Annotated[str | None, Field(description="Of its text. Null guesses it.")] = None,
) -> Imported:
    """The body is a match file of any kind, or a zip of them. Their analysis begins at once.

    A file that cannot be read is listed in `failures`, and the status is still 200.
    """
    imported = Imported()
    for each in study.import_file(caller, name, upload, encoding):
        if isinstance(each, Failure):
            imported.failures.append(Refused(name=each.name, **dict(Reason.of(each.error))))
        elif isinstance(each, Situation):
            imported.positions.append(PositionView.of(each))
        else:
            imported.matches.append(Stored(**each._asdict()))
    return imported


@route("POST", "/tables/{key}/review")
async def review_table(caller: Caller, key: str) -> Stored:
    """Analyse the finished games of a series."""
    return Stored(**(await study.review_table(caller, key))._asdict())


@route("GET", "/matches")
def list_matches(caller: Caller, query: Paging) -> list[MatchListing | DamagedListing]:
    """The last stored first."""
    return [*map(match_listing, study.reviewed(caller).page(query.offset, query.limit))]


@route("GET", "/matches/{key}")
def read_match(caller: Caller, key: str, in_lines: InLines = None) -> WholeMatch:
    """With as much of its analysis as there is so far."""
    opened = study.open_match(caller, key)
    worst = study.worst_mistakes(caller, opened.match)
    return whole_match(opened, worst, study.game_that_turned(caller, opened), in_lines)


@route("PATCH", "/matches/{key}")
def edit_match(caller: Caller, key: str, heading: Heading) -> None:
    """Change its names and details. Its drills and progress follow the names."""
    study.edit_heading(caller, key, heading.model_dump(exclude_none=True))


@route("DELETE", "/matches/{key}")
def delete_match(caller: Caller, key: str) -> None:
    """Forget a match, its analysis and its drills."""
    caller.matches.delete(key)


@route("POST", "/matches/{key}/again")
def review_again(caller: Caller, key: str) -> None:
    """Begin to analyse afresh the games that another engine has reviewed."""
    study.review_again(caller, key)


@route("POST", "/matches/{key}/deep")
def deepen_match(caller: Caller, key: str) -> None:
    """Begin to judge the mistakes and close calls of an analysed match by short rollouts."""
    study.review_deeply(caller, key)


@route("GET", "/matches/{key}/games/{number}")
def read_review(caller: Caller, key: str, number: int, in_lines: InLines = None) -> ReviewView:
    opened = study.open_match(caller, key, number)
    return review_view(opened, number, caller.matches.review(opened.match, number), in_lines)


@route("PATCH", "/matches/{key}/games/{number}")
def write_comment(caller: Caller, key: str, number: int, sent: NewComment) -> None:
    """Set a comment. It goes into the match's files, and no later import overwrites it."""
    study.comment(caller, key, number, sent.action, sent.comment)


@route("GET", "/matches/{key}/file.{extension}")
def write_match(
    caller: Caller,
    key: str,
    extension: Literal["mat", "sgf", "json", "html"],
    language: Language = None,
) -> Download:
    """The match as a file; or in HTML, the report of its analysis."""
    with speaking_as_asked(language):
        return Download(f"match-{key}.{extension}", study.export(caller, key, extension))
