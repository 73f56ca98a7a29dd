import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from drilling import cards_of
from records import SHORT, random_record, read

from triktrak.analysis.anki import write_deck
from triktrak.analysis.passes import review_game
from triktrak.formats.match_files import write_record
from triktrak.rules.variants import find_ruleset
from triktrak.service.progress import count_matches, progress_of
from triktrak.store.matches import MatchRepository

pytestmark = pytest.mark.both_databases


@pytest.fixture
def matches(repository):
    return MatchRepository(repository.database)


@pytest.fixture
def analysed(matches, engine):
    def keep(record, plies=0):
        stored, record = matches.load(matches.keep(record, "file").id)
        for number, game in enumerate(record.games, 1):
            matches.save_review(stored.id, number, game, review_game(engine, game, plies))
        return matches.load(stored.id)[0]

    return keep


def test_a_match_is_stored_once_whatever_its_format(matches):
    record = random_record(2, length=5)
    key, is_new, _ = matches.keep(record, "a.json")
    for extension in ("mat", "sgf"):
        again = read(write_record(replace(record, details={}), extension))
        assert matches.keep(again, "b") == (key, False, False)
    assert (is_new, len(list(matches)), matches.load(key)[1]) == (True, 1, record)


def test_matches_that_only_begin_alike_are_both_kept(matches):
    record = random_record(2, length=5)
    other = replace(record, games=(*record.games[:-1], random_record(3, length=5).games[0]))
    short, by_others = read(SHORT), read(SHORT.replace("Ann", "Cy"))
    assert len({matches.keep(each, "").id for each in (record, other, short, by_others)}) == 4


def test_more_of_a_match_replaces_less_and_keeps_the_reviews(matches, analysed):
    record = random_record(2, length=5)
    part = analysed(replace(record, games=record.games[:-1]))
    assert matches.keep(record, "") == (part.id, True, True)
    assert matches.keep(replace(record, games=record.games[:-1]), "") == (part.id, False, False)
    assert matches.load(part.id)[0].games == [*part.games, None]


def test_reviews_and_warnings_come_back_as_they_were(matches, analysed, engine):
    record = read(SHORT.replace("Wins 4", "Wins 5"))
    stored = analysed(record)
    assert matches.review(stored, 1) == review_game(engine, record.games[0], 0)
    assert [*map(str, matches.load(stored.id)[1].warnings)] == [*map(str, record.warnings)] != []


def test_progress_goes_by_date_and_joins_a_players_names(matches, analysed):
    later = analysed(read('; [EventDate "2026.03.01"]\n' + SHORT))
    earlier = analysed(read('; [EventDate "2025.03.01"]\n' + SHORT.replace("Bo", "Annie")))
    assert count_matches(matches) == {"Ann": 2, "Bo": 1, "Annie": 1}
    progress = progress_of(matches, ["Bo", "Annie"])
    assert [(mark.match, mark.opponent) for mark in progress.matches] == [
        (earlier.id, "Ann"),
        (later.id, "Ann"),
    ]
    assert progress.kinds[0].kind == "cube"
    assert sum(kind.share for kind in progress.kinds) == pytest.approx(progress.overall.pr)


def test_progress_can_be_narrowed_to_one_game(matches, analysed, engine):
    analysed(read(SHORT))
    other = random_record(1, find_ruleset("tavla+1-2-3"), engine=engine, length=1)
    tavla = analysed(replace(other, players=("Ann", "Cy")))
    assert len(progress_of(matches, ["Ann"]).matches) == 2
    narrowed = progress_of(matches, ["Ann"], "tavla")
    assert [mark.match for mark in narrowed.matches] == [tavla.id]
    assert sorted(narrowed.games) == ["backgammon", "tavla"]


def test_the_anki_deck_has_a_note_with_a_picture_for_each_blunder(matches, analysed, tmp_path):
    analysed(read(SHORT))
    decisions = [card.decision for card in cards_of(matches, "Ann")]
    zipfile.ZipFile(io.BytesIO(write_deck(decisions * 2))).extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "collection.anki2")) as deck:
        notes = [fields.split("\x1f") for (fields,) in deck.execute("SELECT flds FROM notes")]
        [(decks,)] = deck.execute("SELECT decks FROM col")
    assert "triktrak blunders" in [each["name"] for each in json.loads(decks).values()]
    assert [xgid for xgid, *_ in notes] == [decision.xgid for decision in decisions]
    for _, question, answer in notes:
        assert "<svg" in question and "Best" not in question and "is a blunder" in answer
