import tempfile
from dataclasses import replace

import pytest
from records import SHORT, random_record, read

from triktrak.analysis.passes import review_game
from triktrak.formats.match_files import write_record
from triktrak.rules.record import Comment
from triktrak.study.anki import write_deck
from triktrak.study.drills import Drills
from triktrak.study.progress import progress_of
from triktrak.study.shelf import Shelf
from triktrak.study.summaries import DamagedMatch

pytestmark = pytest.mark.both_databases
LONG = replace(random_record(2, length=5), players=("Ann", "Bo"))


@pytest.fixture
def shelf(archive):
    return Shelf(archive.database)


def reviewed(shelf, engine, record, /, **changes):
    match, _ = shelf.load(shelf.keep(record, "").id)
    for number, game in enumerate(record.games, 1):
        shelf.save_review(match, number, game, replace(review_game(engine, game, 0), **changes))
    return match.id


def with_line_changed(record, row, change):
    lines = write_record(record, "mat").splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith(f"{row:3})"))
    return read("\n".join([*lines[:at], change(lines[at]), *lines[at + 1 :]]))


def test_a_file_with_corrected_names_and_details_corrects_the_match(shelf):
    key = shelf.keep(LONG, "").id
    corrected = replace(LONG, players=("Anna", "Bo"), details={"date": "2026-02-01"})
    assert shelf.keep(corrected, "") == (key, False, True)
    match, record = shelf.load(key)
    assert (record.players, match.summary.people) == (("Anna", "Bo"),) * 2
    assert record.details == {"event": "A [cup]", "date": "2026-02-01"}


@pytest.mark.parametrize("record", [LONG, replace(LONG, games=LONG.games[:1])])
@pytest.mark.parametrize("row", [3, 12])
def test_a_file_with_a_corrected_play_replaces_the_match(shelf, record, row):
    faulty = with_line_changed(record, row, lambda line: f"{line[:9]}1/2{' ' * 21}{line[33:]}")
    assert faulty.games != record.games
    key = shelf.keep(faulty, "").id
    assert shelf.keep(record, "") == (key, True, True)
    assert (len(list(shelf)), shelf.load(key)[1].games) == (1, record.games)


def test_a_short_match_is_corrected_too_and_its_other_games_keep_their_reviews(shelf, engine):
    key = reviewed(shelf, engine, read(SHORT))
    assert shelf.keep(read(SHORT.replace("31: 6/2", "31: 8/5 6/5")), "").id == key
    match, record = shelf.load(key)
    assert (str(record.games[0].plays[0]), [*map(bool, match.games)]) == ("8/5 6/5", [False, True])


def test_comments_are_added_and_never_lost(shelf):
    def noted(*comments):
        return replace(LONG, games=(replace(LONG.games[0], comments=comments), *LONG.games[1:]))

    for record in (noted(Comment(1, "one")), noted(Comment(2, "two")), LONG):
        key = shelf.keep(record, "").id
    assert shelf.load(key)[1].games[0].comments == ((1, "one"), (2, "two"))


def test_an_edit_carries_drills_and_progress_along_and_outlasts_the_same_file(shelf, engine):
    key = reviewed(shelf, engine, read(SHORT))
    cards = len(Drills(shelf).cards(["Ann"]))
    shelf.edit(key, {"white": "Anna", "date": "14.08.2024", "event": "Final"})
    assert shelf.keep(read(SHORT), "") == (key, False, False)
    assert [len(Drills(shelf).cards([name])) for name in ("Ann", "Anna")] == [0, cards] and cards
    [mark] = progress_of(shelf, ["Anna"]).matches
    assert (str(mark.day), shelf.load(key)[1].details["event"]) == ("2024-08-14", "Final")


def test_a_review_knows_whether_its_engine_is_the_shipped_one(shelf, engine):
    current, old = reviewed(shelf, engine, LONG), reviewed(shelf, engine, read(SHORT), engine="")
    assert [shelf.load(key)[0].outdated for key in (current, old)] == [[], [1, 2]]
    for key in (current, old):
        shelf.forget_outdated_reviews(key)
    assert [all(shelf.load(key)[0].games) for key in (current, old)] == [True, False]
    assert Drills(shelf).cards(["Ann"])


def test_a_damaged_match_is_listed_as_that(shelf):
    key = shelf.keep(LONG, "").id
    with shelf.database.writing() as connection:
        connection.exec_driver_sql("UPDATE matches SET summary = '[]'")
    assert (shelf.matches(0, 9), list(shelf)) == ([DamagedMatch(key)], [])


def test_a_deck_leaves_no_file_behind(shelf, engine, tmp_path, monkeypatch):
    reviewed(shelf, engine, read(SHORT))
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert write_deck(card.decision for card in Drills(shelf).cards(["Ann"]))
    assert list(folder.iterdir()) == []
