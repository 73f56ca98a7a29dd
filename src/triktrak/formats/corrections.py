"""What a stored match becomes when it is imported again, or when its heading is edited."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..rules.record import DETAILS, Comment, Record
from .dates import read_date
from .fingerprint import game_digest, is_same_match, only_corrects, turns_of, written_turns
from .text import label

Heading = Mapping[str, str]  # `white`, `black` and the DETAILS

_DATE_FAULTS = ("ambiguous_date", "unread_date")


class Merged(NamedTuple):
    record: Record
    file_heading: Heading  # as files last gave it, so that the same file again undoes no edit


def heading_of(record: Record) -> dict[str, str]:
    return {"white": record.players[0], "black": record.players[1], **record.details}


def with_heading(record: Record, changes: Heading) -> Record:
    heading = heading_of(record) | {name: label(text) for name, text in changes.items()}
    heading["date"], fault = read_date(heading.get("date", ""))
    warnings = [each for each in record.warnings if each.code not in _DATE_FAULTS]
    return replace(
        record,
        players=(heading["white"], heading["black"]),
        details={name: heading[name] for name in DETAILS if heading.get(name)},
        warnings=(*filter(None, [fault]), *warnings),
    )


def merged(stored: Record, file_heading: Heading, new: Record) -> Merged | None:
    """Merge a new record into a stored one. Return None if it is another match, or lacks turns."""
    as_imported = replace(stored, players=(file_heading["white"], file_heading["black"]))
    if not (is_same_match(stored, new) or is_same_match(as_imported, new)):
        return None
    is_mirrored = stored.games[0].starter is not new.games[0].starter
    heading, new_heading = heading_of(stored), heading_of(new)
    if _adds_nothing(stored, new, is_mirrored):
        record, new_heading = _with_comments(stored, new, True), _mirrored(new_heading, is_mirrored)
        if new.result and new.score == stored.score and not is_mirrored:
            # A series can end between games, and its record then has no new turn.
            record = replace(record, stated_result=new.result, dice=new.dice or stored.dice)
    elif only_corrects(new, stored):
        record = replace(_with_comments(new, stored, False), dice=new.dice or stored.dice)
        heading, file_heading = (_mirrored(each, is_mirrored) for each in (heading, file_heading))
    else:
        return None
    news = {
        name: text for name, text in new_heading.items() if text and text != file_heading.get(name)
    }
    return Merged(with_heading(record, {**heading, **news}), {**file_heading, **news})


def _adds_nothing(stored: Record, new: Record, is_mirrored: bool) -> bool:
    old_turns, new_turns = turns_of(stored), turns_of(new)
    if len(new_turns) < len(old_turns):
        return Counter(written_turns(new)) <= Counter(written_turns(stored))
    if is_mirrored:
        return (new_turns, new.length, new.score[::-1]) == (old_turns, stored.length, stored.score)
    return [*map(game_digest, new.games)] == [*map(game_digest, stored.games)]


def _mirrored(heading: Heading, is_mirrored: bool) -> dict[str, str]:
    return (
        {**heading, "white": heading["black"], "black": heading["white"]}
        if is_mirrored
        else {**heading}
    )


def _with_comments(record: Record, other: Record, other_is_newer: bool) -> Record:
    """Add another record's comments. Where both comment on one action, the newer stands."""
    games = list(record.games)
    for at, (game, twin) in enumerate(zip(record.games, other.games, strict=False)):
        theirs = [Comment(min(actions, game.actions), text) for actions, text in twin.comments]
        texts = dict([*game.comments, *theirs] if other_is_newer else [*theirs, *game.comments])
        games[at] = replace(game, comments=tuple(map(Comment._make, sorted(texts.items()))))
    return replace(record, games=tuple(games))


def with_comment(record: Record, number: int, comment: Comment) -> Record:
    """Set the comment on one action of a game, counted from 1. An empty one removes it."""
    games = list(record.games)
    texts = dict([*games[number - 1].comments, comment])
    comments = tuple(Comment(*each) for each in sorted(texts.items()) if each[1])
    games[number - 1] = replace(games[number - 1], comments=comments)
    return replace(record, games=tuple(games))


def with_comments_of(record: Record, other: Record, places: Iterable[tuple[int, int]]) -> Record:
    """Take over another record's comments at some places, each a game and an action."""
    for number, action in places:
        if number <= min(len(record.games), len(other.games)):
            text = dict(other.games[number - 1].comments).get(action, "")
            last = record.games[number - 1].actions
            record = with_comment(record, number, Comment(min(action, last), text))
    return record
