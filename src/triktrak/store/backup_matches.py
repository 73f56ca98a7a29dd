"""Merging a match from a backup with a stored copy of it, so that nothing of either is lost."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

from ..analysis.review import Decision, Subject
from ..formats.corrections import Heading, heading_of, with_heading
from ..formats.fingerprint import DISTINCTIVE_TURNS, digest, game_digest, turns_of, written_turns
from ..formats.json_record import read_json, write_json
from ..formats.replay import replay
from ..rules.game import Colour
from ..rules.record import Comment, Record, RecordedGame
from ..rules.variants import find_ruleset
from .backup_rows import Cells, Rows, check_cells, with_id
from .schema import cards, decisions, matches, reviews
from .summaries import GameSummary, MatchSummary, dumped, loaded


@dataclass(frozen=True)
class MatchCopy:
    """A match as one database has it."""

    rows: Rows
    summary: MatchSummary
    record: Record

    @classmethod
    def of(cls, rows: Rows) -> "MatchCopy":
        """Read a match's rows. Raise one of the SIGNS_OF_DAMAGE if they cannot be used."""
        check_cells(rows)
        [row] = rows[matches]
        summary, record = loaded(MatchSummary, row["summary"]), replay(read_json(row["record"]))
        find_ruleset(summary.rules)  # only to check the name
        if [each["number"] for each in rows[reviews]] != [*range(1, len(record.games) + 1)]:
            raise ValueError("games are missing")
        for review in filter(None, (each["summary"] for each in rows[reviews])):
            loaded(GameSummary, review)
        for each in rows[decisions]:
            loaded(Decision, each["decision"])
            Colour(each["colour"])
        if not all(isinstance(_asked(card), int) for card in rows[cards]):
            raise ValueError("a drill has no time")
        return cls(rows, summary, replace(record, warnings=summary.oddities))

    @property
    def row(self) -> Cells:
        return self.rows[matches][0]

    @cached_property
    def turns(self) -> list[str]:
        return turns_of(self.record)

    def is_mirror_of(self, other: "MatchCopy") -> bool:
        return self.record.games[0].starter is not other.record.games[0].starter

    def headings(self, base: "MatchCopy") -> list[Heading]:
        """Return its heading now and as its file gave it, in the colours of another copy."""
        now = heading_of(self.record)
        both: list[Heading] = [now, now | (self.summary.file_heading or {})]
        if self.is_mirror_of(base):
            return [{**each, "white": each["black"], "black": each["white"]} for each in both]
        return both

    def is_same_match(self, other: "MatchCopy") -> bool:
        """Tell whether one has all the turns of the other. A corrected copy is another match."""
        one, two = self.record, other.record
        if (one.rules, one.length) != (two.rules, two.length):
            return False
        if any(a != b for a, b in zip(self.turns, other.turns, strict=False)):
            return False
        for a, b in zip(one.games, two.games, strict=False):
            if a.result and b.result and sorted(a.score_after) != sorted(b.score_after):
                return False
        if self.row["id"] == other.row["id"] or (self.row["series"] and other.row["series"]):
            return True
        # A very short match could be played twice by chance, so its names must agree too.
        names = [
            {(each["white"].casefold(), each["black"].casefold()) for each in copy.headings(self)}
            for copy in (self, other)
        ]
        shorter = min(len(written_turns(each)) for each in (one, two))
        return shorter >= DISTINCTIVE_TURNS or bool(names[0] & names[1])

    def rows_as(self, key: str, is_mirrored: bool = False) -> Rows:
        """Return its rows under an ID. Its drills' IDs follow from that ID and from the colours."""
        rows, names = with_id(self.rows, key), {}
        drilled = {each["number"] for each in rows[cards]}
        drilled |= {each["number"] for each in rows[decisions] if each["card"]}
        for number, game in enumerate(self.record.games, 1):
            turns = range(len(game.plays) + 2) if number in drilled else ()
            for turn, subject, colour in product(turns, Subject, Colour):
                place = number, turn, subject.value
                new = colour.other if is_mirrored else colour
                names[digest(self.row["id"], *place, colour.value)] = digest(key, *place, new.value)
        rows[decisions] = [row | {"card": names.get(row["card"])} for row in rows[decisions]]
        rows[cards] = [row | {"id": names[row["id"]]} for row in rows[cards] if row["id"] in names]
        return rows


def merged_rows(stored: MatchCopy, new: MatchCopy) -> Rows:
    """Return the longer copy under the stored ID, with whatever the other can add to it."""
    base, other = (new, stored) if _extent(new) > _extent(stored) else (stored, new)
    key = stored.row["id"]
    rows, others = base.rows_as(key), other.rows_as(key, other.is_mirror_of(base))
    record, summary = _merged_contents(stored, new, base)
    text = base.row["record"] if record == base.record else write_json(record)
    row = stored.row | {name: base.row[name] for name in ("opening", "ending")}
    row |= {"record": text, "series": stored.row["series"] or new.row["series"]}
    row |= {"size": len(text)} if text != stored.row["record"] else {}
    rows[matches] = [row | ({"summary": dumped(summary)} if summary != stored.summary else {})]

    for at, pair in enumerate(zip(base.record.games, other.record.games, strict=False)):
        is_deeper = others[reviews][at]["plies"] > rows[reviews][at]["plies"]
        if is_deeper and game_digest(pair[0]) == game_digest(pair[1]):
            rows[reviews][at] = others[reviews][at]
            rows[decisions] = [each for each in rows[decisions] if each["number"] != at + 1]
            rows[decisions] += [each for each in others[decisions] if each["number"] == at + 1]
    people = dict(zip((colour.value for colour in Colour), summary.people, strict=True))
    named = (each | {"person": people[each["colour"]]} for each in rows[decisions])
    rows[decisions] = sorted(named, key=lambda each: (each["number"], each["place"]))

    latest = {card["id"]: card for card in sorted(others[cards] + rows[cards], key=_asked)}
    rows[cards] = [latest[name] for name in sorted(latest)]
    return rows


def _extent(copy: MatchCopy) -> tuple[int, bool, bool]:
    return len(copy.turns), bool(copy.record.result), bool(copy.record.dice)


def _asked(card: Cells) -> Any:
    return card["memory"]["asked"] if card["memory"] else 0


def _merged_contents(
    stored: MatchCopy, new: MatchCopy, base: MatchCopy
) -> tuple[Record, MatchSummary]:
    games = list(base.record.games)
    for at, (ours, theirs) in enumerate(zip(stored.record.games, new.record.games, strict=False)):
        games[at] = replace(games[at], comments=_comments_of_both(ours, theirs))
    record = replace(base.record, games=tuple(games))

    # A name or a detail that is missing here, or that was edited only there, is taken over.
    (heading, filed), (their_heading, their_filed) = stored.headings(base), new.headings(base)
    taken = {
        name: text
        for name, text in their_heading.items()
        if heading.get(name, "") == filed.get(name, "")
        and (text != their_filed.get(name) or not heading.get(name))
    }
    summary = replace(base.summary, name=stored.summary.name)
    if (wanted := {**heading, **taken}) != heading_of(record):
        record = with_heading(record, wanted)
        summary = replace(summary, file_heading=dict(filed), oddities=record.warnings)

    people = summary.people
    if played := next((each for each in (stored, new) if each.row["series"]), None):
        white, black = played.summary.people
        people = (black, white) if played.is_mirror_of(base) else (white, black)
    elif record.players != base.record.players:
        people = record.players[0] or None, record.players[1] or None
    notes = tuple(dict.fromkeys((*stored.summary.notes, *new.summary.notes)))
    return record, replace(
        summary, players=record.players, people=people, details=dict(record.details), notes=notes
    )


def _comments_of_both(ours: RecordedGame, theirs: RecordedGame) -> tuple[Comment, ...]:
    """Where both comment on one action, keep the text that holds the other, or else join them."""
    texts = dict(ours.comments)
    for action, text in theirs.comments:
        if (own := texts.get(action, "")) in text:
            texts[action] = text
        else:
            added = (line for line in text.splitlines() if line not in own)
            texts[action] = "\n".join((own, *added))
    return tuple(map(Comment._make, sorted(texts.items())))
