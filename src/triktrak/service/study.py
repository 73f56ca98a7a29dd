"""Stored matches: importing, annotating and analysing them, and taking them away as files."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..analysis.courses import ROLL
from ..analysis.match_review import MatchReview
from ..analysis.review import Decision, GameReview, Subject
from ..analysis.story import Story
from ..analysis.swings import weightiest_games
from ..formats.corrections import Heading, with_comment, with_heading
from ..formats.dates import read_date
from ..formats.match_files import write_record
from ..formats.sources import Failure, Finder
from ..formats.text import paragraphs
from ..rules.errors import FileError, excerpt
from ..rules.game import Colour
from ..rules.record import Comment, Record, RecordedGame
from ..rules.situation import Situation
from ..series.errors import ConflictError
from ..series.records import people_at, record_of
from ..store.decisions import Search, StoredDecision
from ..store.errors import NotFoundError
from ..store.matches import Kept, MatchRepository
from ..store.summaries import StoredMatch
from . import limits
from .core import Caller
from .errors import BusyError
from .play import visit

_WORST_SHOWN = 5


class OpenedMatch(NamedTuple):
    match: StoredMatch
    record: Record
    is_deepening: bool


def import_file(
    caller: Caller, name: str, content: bytes, encoding: str | None = None
) -> Iterator[Kept | Situation | Failure]:
    """Store each match in a file or a zip, and begin to analyse. A lone position is not stored."""
    matches, first = caller.matches, ""
    size = matches.size() if caller.charge else 0
    for find in Finder(encoding=encoding, is_bounded=True).in_stream(name, io.BytesIO(content)):
        if isinstance(find, Failure):
            yield from [find] * (not find.is_other_file)
        elif find.record.is_position:
            yield find.record.games[0].situation(0)
        else:
            try:
                size = _charge(
                    caller, size, len(write_record(find.record, "json")) if caller.charge else 0
                )
            except BusyError as error:
                yield Failure(find.name, error)
                break
            yield (kept := matches.keep(find.record, find.name))
            first = first or kept.id
    caller.service.reviews.wake(caller.owner, first, is_new=True)


def _charge(caller: Caller, stored: int, size: int) -> int:
    """Return the size of a caller's matches with some more. Raise if that is past a limit."""
    if caller.charge:
        if stored + size > limits.STORED_MATCHES:
            raise BusyError("player_stores_too_much")
        caller.charge(size)
    return stored + size


def charge_for(caller: Caller, size: int) -> None:
    """Raise if a caller may not store so many more characters."""
    if caller.charge:
        _charge(caller, caller.matches.size(), size)


async def review_table(caller: Caller, key: str) -> Kept:
    """Store the finished games of a series as a match, and begin to analyse the last."""
    matches, table = caller.matches, (await visit(caller, key)).table
    people = people_at(table.setup, caller.colours(table))
    kept = await caller.service.store.call(lambda: matches.keep(record_of(table), "", key, people))
    caller.service.reviews.wake(caller.owner, kept.id, len(table.games), kept.is_new)
    return kept


def reviewed(caller: Caller) -> MatchRepository:
    """Return the caller's matches, and go on with any analysis that a restart has interrupted."""
    caller.service.reviews.wake(caller.require_secret())
    return caller.matches


def open_match(caller: Caller, key: str, number: int = 0) -> OpenedMatch:
    """Return a match, and move it and one of its games to the front of those to be analysed."""
    reviews = caller.service.reviews
    is_deepening = reviews.is_deepening(caller.owner, key)  # first, or a last game could be missed
    match, record = caller.matches.load(key)
    reviews.check(key)
    reviews.wake(caller.owner, key, number)
    return OpenedMatch(match, record, is_deepening)


def worst_mistakes(caller: Caller, match: StoredMatch) -> list[StoredDecision]:
    """List a match's costliest mistakes. A bot's are left out, unless nobody else played."""
    sides = [
        colour
        for colour, person in zip(Colour, match.summary.people, strict=True)
        if person is not None
    ]
    search = Search(match=match.id, colour=sides[0] if match.series and len(sides) == 1 else None)
    return [
        each
        for each in caller.decisions.find(search, limit=_WORST_SHOWN)
        if each.decision.is_mistake
    ]


def story_of(opened: OpenedMatch, number: int, review: GameReview) -> Story:
    return Story(opened.record, number, review, _reader(opened.match))


def _reader(match: StoredMatch) -> Colour | None:
    people = dict(zip(match.summary.people, Colour, strict=True))
    return people.get("")


def game_that_turned(caller: Caller, opened: OpenedMatch) -> Story | None:
    """Return the game that gained a match's winner most, of those that have a turning point."""
    match, record, _ = opened
    if not all(match.games):
        return None
    for number in weightiest_games(record, [game.result for game in match.games if game]):
        review = caller.matches.review(match, number)
        if review and (story := story_of(opened, number, review)).turning_point:
            return story
    return None


def edit_heading(caller: Caller, key: str, heading: Heading) -> None:
    if (date := heading.get("date")) and read_date(date)[1]:
        raise FileError("bad_date", text=excerpt(date))
    caller.matches.edit(key, partial(with_heading, changes=heading))


def comment(caller: Caller, key: str, number: int, action: int, text: str) -> None:
    """Set the comment on a game's roll or cube call, counted from 1; with 0, on the game."""

    def annotated(record: Record) -> Record:
        if not 1 <= number <= len(record.games) or action > record.games[number - 1].actions:
            raise NotFoundError("no_such_game")
        return with_comment(record, number, Comment(action, paragraphs(text)))

    charge_for(caller, len(text))
    caller.matches.edit(key, annotated, (number, action))


def actions_of(game: RecordedGame, decisions: Sequence[Decision]) -> list[int | None]:
    """Return the roll or the call that each decision made, counted as comments count them."""
    actions, calls = list[int | None](), Counter[int]()
    for each in decisions:
        if each.subject is Subject.PLAY:
            actions.append(each.turn + 1 + sum(call.turn <= each.turn for call in game.calls))
        elif each.made is None or each.choices[each.made].name == ROLL:
            actions.append(None)
        else:
            calls[each.turn] += 1
            earlier = sum(call.turn < each.turn for call in game.calls)
            actions.append(each.turn + earlier + calls[each.turn])
    return actions


def review_again(caller: Caller, key: str) -> None:
    caller.matches.forget_outdated_reviews(key)
    caller.service.reviews.wake(caller.owner, key, is_new=True)


def review_deeply(caller: Caller, key: str) -> None:
    if not caller.matches.load(key)[0].is_final:
        raise ConflictError("not_reviewed")
    caller.service.reviews.wake(caller.owner, key, deep=True)


def export(caller: Caller, key: str, extension: str) -> bytes:
    """Return a match as a file; in HTML, that is the report of its analysis."""
    match, record = caller.matches.load(key)
    if extension != "html":
        return write_record(record, extension).encode()

    from ..analysis.report import write_report  # Jinja is slow to import

    found = (caller.matches.review(match, number + 1) for number in range(len(match.games)))
    if len(reviews := [*filter(None, found)]) < len(match.games):
        raise ConflictError("not_reviewed")
    whole = MatchReview(match.summary.name, record, reviews, _reader(match))
    return "".join(write_report([whole])).encode()
