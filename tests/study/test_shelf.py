import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from records import SHORT, random_record, read

from triktrak.analysis.mistakes import Grade
from triktrak.analysis.passes import review_game
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Colour
from triktrak.rules.variants import find_ruleset
from triktrak.store.errors import NotFoundError
from triktrak.study.anki import write_deck
from triktrak.study.drills import Drills
from triktrak.study.progress import people_on, progress_of
from triktrak.study.shelf import Shelf

pytestmark = pytest.mark.both_databases

NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def shelf(archive):
    return Shelf(archive.database)


@pytest.fixture
def analysed(shelf, engine):
    def keep(record, plies=0):
        shelved, record = shelf.load(shelf.keep(record, "file").id)
        for number, game in enumerate(record.games, 1):
            shelf.save_review(shelved, number, game, review_game(engine, game, plies))
        return shelf.load(shelved.id)[0]

    return keep


def test_a_match_is_stored_once_whatever_its_format(shelf):
    record = random_record(2, length=5)
    key, is_new, _ = shelf.keep(record, "a.json")
    for extension in ("mat", "sgf"):
        again = read(write_record(replace(record, details={}), extension))
        assert shelf.keep(again, "b") == (key, False, False)
    assert (is_new, len(list(shelf)), shelf.load(key)[1]) == (True, 1, record)


def test_matches_that_only_begin_alike_are_both_kept(shelf):
    record = random_record(2, length=5)
    other = replace(record, games=(*record.games[:-1], random_record(3, length=5).games[0]))
    short, by_others = read(SHORT), read(SHORT.replace("Ann", "Cy"))
    assert len({shelf.keep(each, "").id for each in (record, other, short, by_others)}) == 4


def test_more_of_a_match_replaces_less_and_keeps_the_reviews(shelf, analysed):
    record = random_record(2, length=5)
    part = analysed(replace(record, games=record.games[:-1]))
    assert shelf.keep(record, "") == (part.id, True, True)
    assert shelf.keep(replace(record, games=record.games[:-1]), "") == (part.id, False, False)
    assert shelf.load(part.id)[0].games == [*part.games, None]


def test_reviews_and_warnings_come_back_as_they_were(shelf, analysed, engine):
    record = read(SHORT.replace("Wins 4", "Wins 5"))
    shelved = analysed(record)
    assert shelf.review(shelved, 1) == review_game(engine, record.games[0], 0)
    assert [*map(str, shelf.load(shelved.id)[1].warnings)] == [*map(str, record.warnings)] != []


def test_blunders_come_back_sooner_when_they_are_missed(shelf, analysed):
    shelved, drills = analysed(read(SHORT)), Drills(shelf)
    costs = [card.decision.cost for card in drills.cards(["Ann"])]
    assert len(costs) == shelved.rating(Colour.WHITE).overall.blunders >= 3
    missed = drills.pile(["Ann"], NOW).card
    assert missed.decision.cost == max(costs)
    assert drills.answered(missed, Grade.ERROR, NOW) == NOW + timedelta(minutes=10)
    while known := drills.pile(["Ann"], NOW).card:
        due = drills.answered(last := known, Grade.BEST, NOW)
        assert due >= NOW + timedelta(days=1)
    assert drills.pile(["Ann"], NOW).next_due == NOW + timedelta(minutes=10)
    assert drills.pile(["Ann"], NOW + timedelta(minutes=11)).card.id == missed.id
    assert drills.answered(drills.card(last.id), Grade.BLUNDER, NOW) == due
    assert drills.answered(drills.card(last.id), Grade.BEST, due) - due > due - NOW

    analysed(read(SHORT), plies=1)
    assert drills.card(missed.id).memory.due == NOW + timedelta(minutes=10)
    shelf.delete(shelved.id)
    with pytest.raises(NotFoundError):
        drills.card(missed.id)


def test_progress_goes_by_date_and_joins_a_players_names(shelf, analysed):
    later = analysed(read('; [EventDate "2026.03.01"]\n' + SHORT))
    earlier = analysed(read('; [EventDate "2025.03.01"]\n' + SHORT.replace("Bo", "Annie")))
    assert people_on(shelf) == {"Ann": 2, "Bo": 1, "Annie": 1}
    progress = progress_of(shelf, ["Bo", "Annie"])
    assert [(mark.match, mark.opponent) for mark in progress.matches] == [
        (earlier.id, "Ann"),
        (later.id, "Ann"),
    ]
    assert progress.kinds[0].kind == "cube"
    assert sum(kind.share for kind in progress.kinds) == pytest.approx(progress.overall.pr)


def test_progress_can_be_narrowed_to_one_game(shelf, analysed, engine):
    analysed(read(SHORT))
    other = random_record(1, find_ruleset("tavla+1-2-3"), engine=engine, length=1)
    tavla = analysed(replace(other, players=("Ann", "Cy")))
    assert len(progress_of(shelf, ["Ann"]).matches) == 2
    narrowed = progress_of(shelf, ["Ann"], "tavla")
    assert [mark.match for mark in narrowed.matches] == [tavla.id]
    assert sorted(narrowed.games) == ["backgammon", "tavla"]


def test_the_anki_deck_has_a_note_with_a_picture_for_each_blunder(shelf, analysed, tmp_path):
    analysed(read(SHORT))
    decisions = [card.decision for card in Drills(shelf).cards(["Ann"])]
    zipfile.ZipFile(io.BytesIO(write_deck(decisions * 2))).extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "collection.anki2")) as deck:
        notes = [fields.split("\x1f") for (fields,) in deck.execute("SELECT flds FROM notes")]
        [(decks,)] = deck.execute("SELECT decks FROM col")
    assert "triktrak blunders" in [each["name"] for each in json.loads(decks).values()]
    assert [xgid for xgid, *_ in notes] == [decision.xgid for decision in decisions]
    for _, question, answer in notes:
        assert "<svg" in question and "Best" not in question and "is a blunder" in answer
