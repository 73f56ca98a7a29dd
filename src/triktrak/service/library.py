"""Notes on positions, and collections of positions: filling, drilling and exporting them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import PurePath
from typing import NamedTuple

from ..analysis.review import Decision
from ..engine.levels import USUAL_PLIES
from ..formats.collection_file import LARGEST_FILE, Note, read_collection, write_collection
from ..formats.text import decode, label
from ..rules.draft import Draft
from ..rules.errors import FileError, IllegalPlayError, InvalidOptionError
from ..rules.situation import Situation
from ..store.database import stamp_of
from ..store.decisions import DrillCounts, StoredDecision
from ..store.library import MOST_POSITIONS, ROW_SIZE, Item, LibraryRepository
from ..store.search import Search
from . import drills
from .core import Caller
from .questions import advise
from .study import charge_for

Entries = Sequence[tuple[Situation, Note]]


class Answered(NamedTuple):
    answer: Decision
    source: StoredDecision | None  # the same position in a match
    due: datetime


def library_of(caller: Caller) -> LibraryRepository:
    return LibraryRepository(caller.service.store.database, caller.require_secret())


def set_note(caller: Caller, situation: Situation, note: Note) -> None:
    if any(note):  # A player who has no room left can still make some.
        _charge(caller, [(situation, note)])
    library_of(caller).set_note(situation, note)


def create(caller: Caller, name: str, entries: Entries = ()) -> str:
    library, name = library_of(caller), checked_name(name)
    _charge(caller, _in_play(entries))
    return library.create(name, entries)


def rename(caller: Caller, key: str, name: str) -> None:
    library_of(caller).rename(key, checked_name(name))


def add(caller: Caller, key: str, entries: Entries) -> None:
    _charge(caller, _in_play(entries))
    library_of(caller).add(key, entries)


def found_by(caller: Caller, search: Search, limit: int) -> Entries:
    return [(each.decision.situation, Note()) for each in caller.decisions.find(search, 0, limit)]


def import_file(caller: Caller, file_name: str, content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise FileError("large_collection", limit=LARGEST_FILE >> 20)
    name, entries = read_collection(decode(content), MOST_POSITIONS)
    return create(caller, name or PurePath(file_name).stem, entries)


def checked_name(name: str) -> str:
    if not (name := label(name)):
        raise InvalidOptionError("unnamed_collection")
    return name


def _in_play(entries: Entries) -> Entries:
    if any(situation.position.outcome for situation, _ in entries):
        raise IllegalPlayError("game_over")
    return entries


def _charge(caller: Caller, entries: Entries) -> None:
    texts = sum(len(note.text) + sum(map(len, note.tags)) for _, note in entries)
    charge_for(caller, texts + ROW_SIZE * max(len(entries), 1))


def asks_something(situation: Situation) -> bool:
    return bool(situation.roll or situation.doubled or situation.stakes.may_double)


def next_item(caller: Caller, items: Iterable[Item]) -> tuple[DrillCounts, Item | None]:
    """Count a collection's questions, and find the one to ask: an old one, or the first new one."""
    return drills.next_among(caller, [each for each in items if asks_something(each.situation)])


async def decision_at(caller: Caller, item: Item) -> tuple[Decision, StoredDecision | None]:
    """Return the verdict of a review that has a position, or else ask the engine."""
    source = await caller.service.store.call(caller.decisions.at_position, item.id)
    return source.decision if source else await advise(caller, item.situation, USUAL_PLIES), source


async def answer(
    caller: Caller, key: str, name: str, moves: Iterable[tuple[int, int]], course: str | None
) -> Answered:
    """Judge a play or a course with the cube, and set when the position is asked again."""
    library, call = library_of(caller), caller.service.store.call
    item = await call(library.item, key, name)
    situation = item.situation
    if source := await call(caller.decisions.at_position, name):
        judged = await drills.judge(caller, source.decision, moves, course)
    elif situation.roll:  # One search finds the best play, and judges this one.
        play = Draft.of(situation.position, situation.roll, moves).finished()
        judged = await advise(caller, situation, USUAL_PLIES, play)
    else:
        decision = await advise(caller, situation, USUAL_PLIES)
        judged = await drills.judge(caller, decision, moves, course)
    due, memory = drills.rescheduled(caller, item.due, item.memory, judged.grade)
    if memory:
        await call(library.remember, key, name, stamp_of(due), memory)
    return Answered(judged, source, due)


async def export(caller: Caller, key: str, extension: str) -> bytes:
    """Return a collection as a list of IDs, a sheet in HTML, or a deck for Anki."""
    library, call = library_of(caller), caller.service.store.call
    collection, items = await call(library.load, key)
    notes = await call(library.notes, [each.id for each in items])
    if extension == "txt":
        entries = [(each.situation, notes.get(each.id, Note())) for each in items]
        return write_collection(collection.name, entries).encode()

    from ..analysis.flashcards import Flashcard, write_sheet  # Jinja is slow to import

    cards = [
        Flashcard(number, (await decision_at(caller, item))[0], notes.get(item.id, Note()))
        for number, item in enumerate(items, 1)
    ]
    # Drawing hundreds of boards takes long enough to belong in a thread, where a host has any.
    if extension == "html":
        return (await call(write_sheet, collection.name, cards)).encode()

    from ..analysis.anki import write_collection_deck

    return await call(write_collection_deck, key, collection.name, cards)
