"""A collection as text: its name, and then each position's ID with its tags and its note."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..rules.errors import FileError, InvalidOptionError
from ..rules.id_finding import find_situations
from ..rules.situation import Situation
from .text import label, paragraphs

LONGEST_NOTE, MOST_TAGS, LONGEST_TAG = 4000, 20, 40
LARGEST_FILE = 4 << 20  # bytes
_MARK = re.compile(r"#|>|tags:|$", re.I)


class Note(NamedTuple):
    text: str = ""
    tags: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, tags: Iterable[str] = ()) -> "Note":
        """Tidy what somebody has typed. Raise if it is too long."""
        note = cls(paragraphs(text), read_tags(tags))
        longest = max(map(len, note.tags), default=0)
        if len(note.text) > LONGEST_NOTE or len(note.tags) > MOST_TAGS or longest > LONGEST_TAG:
            limits = {"letters": LONGEST_NOTE, "tags": MOST_TAGS, "length": LONGEST_TAG}
            raise InvalidOptionError("long_note", **limits)
        return note

    def joined(self, other: "Note") -> "Note":
        """Keep the text that holds the other, or else add the lines that are new."""
        added = [line for line in other.text.splitlines() if line not in self.text]
        text = other.text if self.text in other.text else "\n".join([self.text, *added])
        return Note(text, tuple(dict.fromkeys(self.tags + other.tags)))


def read_tags(texts: Iterable[str]) -> tuple[str, ...]:
    """Commas part tags. Capitals and a leading # make no difference."""
    parts = (part.replace("İ", "i").lower() for text in texts for part in text.split(","))
    return tuple(dict.fromkeys(filter(None, (label(part).lstrip("# ") for part in parts))))


def write_collection(name: str, entries: Sequence[tuple[Situation, Note]]) -> str:
    lines = [f"# {name}"]
    for situation, (text, tags) in entries:
        lines += ["", situation.as_arguments]
        lines += [f"Tags: {', '.join(tags)}"] * bool(tags)
        lines += [f"> {line}".rstrip() for line in text.splitlines()]
    return "\n".join(lines) + "\n"


def read_collection(text: str, most: int) -> tuple[str, list[tuple[Situation, Note]]]:
    """Read what `write_collection` writes, or any text with IDs in it. The name may be empty."""
    name, entries = "", list[tuple[Situation, Note]]()
    for mark, group in groupby(map(str.strip, text.splitlines()), _mark):
        lines = [line[len(mark or "") :] for line in group]
        if mark is None:
            entries += [(each, Note()) for each in find_situations("\n".join(lines), "backgammon")]
        elif mark == "#":
            name = name or label(lines[0])
        elif mark and entries:
            situation, old = entries[-1]
            new = old.joined(Note.of("\n".join(lines)) if mark == ">" else Note.of("", lines))
            entries[-1] = situation, Note.of(*new)
        if len(entries) > most:
            raise InvalidOptionError("collection_full", limit=most)
    if not (entries or name):
        raise FileError("no_positions")
    return name, entries


def _mark(line: str) -> str | None:
    return found[0].lower() if (found := _MARK.match(line)) else None
