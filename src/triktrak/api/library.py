"""Notes on positions, and collections of positions."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ..analysis.review import Subject
from ..formats.collection_file import Note
from ..rules.situation import Situation
from ..service import library
from ..service.core import Caller
from ..service.library import library_of
from ..store.features import position_key
from ..store.library import MOST_POSITIONS
from .drills import DrillAnswer, DrillsView, card_view, drills_view
from .requests import Language, PositionQuery, Request, pairs, speaking_as_asked
from .routing import Download, Routes
from .search import Filters
from .views.positions import DecisionView, PositionView, decision_view

route = Routes()

Name = Annotated[str, Field(max_length=100)]


class NewNote(PositionQuery):
    text: str = ""
    tags: list[str] = Field(default_factory=list)


class NoteView(BaseModel):
    id: str = Field(description="Of the position, in any collection.")
    text: str
    tags: list[str]
    collections: list[str] = Field(description="Those that hold the position.")


class Additions(Request):
    position: NewNote | None = Field(None, description="Its note is joined to any that it has.")
    search: Filters | None = Field(None, description="The first of its results are added.")
    limit: int = Field(100, ge=1, le=MOST_POSITIONS)

    def entries(self, caller: Caller) -> library.Entries:
        found = library.found_by(caller, self.search.search(), self.limit) if self.search else []
        if not (one := self.position):
            return found
        return [(one.situation(), Note.of(one.text, one.tags)), *found]


class NewCollection(Additions):
    name: Name


class Renaming(Request):
    name: Name


class Placing(Request):
    place: int = Field(ge=0, le=10**6, description="Counted from 0.")


class CollectionListing(BaseModel):
    id: str
    name: str
    size: int


class ItemView(BaseModel):
    id: str
    position: PositionView
    subject: Subject | None = Field(description="Null if there is nothing to decide.")
    note: str
    tags: list[str]


class CollectionView(CollectionListing):
    items: list[ItemView]
    questions: int
    due: int


class MarkedItem(BaseModel):
    answer: DecisionView
    original: DecisionView = Field(description="As it was made in `match`; or else the answer.")
    match: str | None = Field(description="One that has this position.")
    game: int | None
    note: str
    due: datetime


@route("GET", "/note")
def read_note(caller: Caller, query: PositionQuery) -> NoteView:
    """The note on a position, with its dice, cube and score, wherever that occurs."""
    key, stored = position_key(query.situation()), library_of(caller)
    text, tags = stored.notes([key]).get(key, Note())
    holders = [each.id for each in stored.collections(holding=key)]
    return NoteView(id=key, text=text, tags=[*tags], collections=holders)


@route("POST", "/note")
def write_note(caller: Caller, sent: NewNote) -> None:
    """Replace the note on a position. One with no text and no tags removes it."""
    library.set_note(caller, sent.situation(), Note.of(sent.text, sent.tags))


@route("GET", "/collections")
def list_collections(caller: Caller) -> list[CollectionListing]:
    return [CollectionListing(**each._asdict()) for each in library_of(caller).collections()]


@route("POST", "/collections")
def create_collection(caller: Caller, sent: NewCollection) -> CollectionListing:
    """If there is one of this name already, it is added to."""
    return _listing(caller, library.create(caller, sent.name, sent.entries(caller)))


@route("POST", "/collections/file")
def import_collection(
    caller: Caller, upload: bytes, name: Annotated[str, Field(max_length=1000)] = ""
) -> CollectionListing:
    """The body is an exported collection, or any text with IDs. `name` is that of the file."""
    return _listing(caller, library.import_file(caller, name, upload))


def _listing(caller: Caller, key: str) -> CollectionListing:
    return CollectionListing(**library_of(caller).collection(key)._asdict())


@route("GET", "/collections/{key}")
def read_collection(caller: Caller, key: str) -> CollectionView:
    collection, items = library_of(caller).load(key)
    notes = library_of(caller).notes([each.id for each in items])
    views = [
        ItemView(
            id=each.id,
            position=PositionView.of(each.situation),
            subject=_subject(each.situation),
            note=notes.get(each.id, Note()).text,
            tags=[*notes.get(each.id, Note()).tags],
        )
        for each in items
    ]
    (total, due, _), _ = library.next_item(caller, items)
    return CollectionView(**collection._asdict(), items=views, questions=total, due=due)


def _subject(situation: Situation) -> Subject | None:
    if not library.asks_something(situation):
        return None
    if situation.roll:
        return Subject.PLAY
    return Subject.ANSWER if situation.doubled else Subject.DOUBLE


@route("PATCH", "/collections/{key}")
def rename_collection(caller: Caller, key: str, sent: Renaming) -> None:
    library.rename(caller, key, sent.name)


@route("DELETE", "/collections/{key}")
def delete_collection(caller: Caller, key: str) -> None:
    """The notes on its positions stay."""
    library_of(caller).delete(key)


@route("POST", "/collections/{key}/positions")
def add_positions(caller: Caller, key: str, sent: Additions) -> None:
    """Append the positions that it lacks. If they do not all fit, none is added."""
    library.add(caller, key, sent.entries(caller))


@route("PATCH", "/collections/{key}/positions/{name}")
def move_position(caller: Caller, key: str, name: str, sent: Placing) -> None:
    library_of(caller).move(key, name, sent.place)


@route("DELETE", "/collections/{key}/positions/{name}")
def remove_position(caller: Caller, key: str, name: str) -> None:
    library_of(caller).remove(key, name)


@route("GET", "/collections/{key}/file.{extension}")
async def write_collection(
    caller: Caller, key: str, extension: Literal["txt", "html", "apkg"], language: Language = None
) -> Download:
    """Its IDs and notes, a sheet to print with the answers on the back, or a deck for Anki."""
    with speaking_as_asked(language):
        content = await library.export(caller, key, extension)
    return Download(f"collection-{key}.{extension}", content)


@route("GET", "/collections/{key}/drill")
async def read_collection_drill(caller: Caller, key: str) -> DrillsView:
    """The position that is due to be asked, without its answer."""
    _, items = await caller.service.store.call(library_of(caller).load, key)
    counts, item = library.next_item(caller, items)
    card = card_view(item.id, (await library.decision_at(caller, item))[0]) if item else None
    return drills_view(counts, card)


@route("POST", "/collections/{key}/drill/{name}")
async def answer_position(caller: Caller, key: str, name: str, sent: DrillAnswer) -> MarkedItem:
    """Judge an answer, and set when the position is asked again."""
    answer, source, due = await library.answer(caller, key, name, pairs(sent.moves), sent.course)
    notes = await caller.service.store.call(library_of(caller).notes, [name])
    return MarkedItem(
        answer=decision_view(answer, sent.in_lines),
        original=decision_view(source.decision if source else answer, sent.in_lines),
        match=source.match if source else None,
        game=source.game if source else None,
        note=notes.get(name, Note()).text,
        due=due,
    )
