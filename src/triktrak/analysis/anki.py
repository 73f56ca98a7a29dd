"""Blunders, or a collection, as a deck for Anki."""

import io
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing
from itertools import count
from zlib import crc32

import genanki

from ..language import say
from .flashcards import Flashcard
from .match_review import Mistake
from .report import template
from .review import Decision

# With the same numbers and the same notes' IDs, a later deck updates an earlier one.
_MODEL_ID, _DECK_ID = 1248_000_001, 1248_000_002
_STYLE = """
.card { font: 1rem/1.4 system-ui, sans-serif; text-align: center; }
svg { max-width: 100%; height: auto; }
table { margin: auto; }
td, th { padding: 0 0.5rem; }
"""


def _model() -> genanki.Model:
    return genanki.Model(
        _MODEL_ID,
        "triktrak",
        [{"name": name} for name in ("XGID", "Question", "Answer")],
        [{"name": "Blunder", "qfmt": "{{Question}}", "afmt": "{{Answer}}"}],
        _STYLE,
    )


def write_deck(decisions: Iterable[Decision]) -> bytes:
    model, deck = _model(), genanki.Deck(_DECK_ID, say("review.deck"))
    for guid, decision in {_guid(each): each for each in decisions}.items():
        lines = decision.colour.lines(decision.situation.rules.numbered_in_lines)
        mistake = Mistake(0, "", decision, lines)
        sides = (
            template("card.html").render(mistake=mistake, is_back=back) for back in (False, True)
        )
        deck.add_note(genanki.Note(model, [decision.situation.as_arguments, *sides], guid=guid))
    return _packed(deck)


def write_collection_deck(key: str, name: str, cards: Iterable[Flashcard]) -> bytes:
    model, deck = _model(), genanki.Deck(_DECK_ID + 1 + crc32(key.encode()), name)
    for card in cards:
        page, written = template("flashcard.html"), card.decision.situation.as_arguments
        sides = (page.render(card=card, is_back=back) for back in (False, True))
        tags = [tag.replace(" ", "_") for tag in card.note.tags]
        guid = genanki.guid_for(key, written)
        deck.add_note(genanki.Note(model, [written, *sides], tags=tags, guid=guid))
    return _packed(deck)


def _packed(deck: genanki.Deck) -> bytes:
    """genanki's own `write_to_file` leaves a copy of the cards among the temporary files."""
    now, content = time.time(), io.BytesIO()
    with closing(sqlite3.connect(":memory:")) as cards, zipfile.ZipFile(content, "w") as package:
        genanki.Package(deck).write_to_db(cards.cursor(), now, count(int(now * 1000)))
        cards.commit()
        package.writestr("collection.anki2", cards.serialize(), zipfile.ZIP_DEFLATED)
        package.writestr("media", "{}")
    return content.getvalue()


def _guid(decision: Decision) -> str:
    return str(genanki.guid_for(decision.rules, decision.xgid, decision.subject.value))
