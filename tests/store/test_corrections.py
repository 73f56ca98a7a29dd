import tempfile
from dataclasses import replace

import pytest
from drilling import cards_of
from records import SHORT, random_record, read

from triktrak.analysis.anki import write_deck
from triktrak.analysis.passes import review_game
from triktrak.formats.corrections import with_heading
from triktrak.formats.match_files import write_record
from triktrak.rules.record import Comment
from triktrak.service.progress import progress_of
from triktrak.store.matches import MatchRepository
from triktrak.store.summaries import DamagedMatch

pytestmark = pytest.mark.both_databases
LONG = replace(random_record(2, length=5), players=("Ann", "Bo"))


@pytest.fixture
def matches(repository):
    return MatchRepository(repository.database)


def reviewed(matches, engine, record, /, **changes):
    match, _ = matches.load(matches.keep(record, "").id)
    for number, game in enumerate(record.games, 1):
        matches.save_review(
            match.id, number, game, replace(review_game(engine, game, 0), **changes)
        )
    return match.id


def with_line_changed(record, row, change):
    lines = write_record(record, "mat").splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith(f"{row:3})"))
    return read("\n".join([*lines[:at], change(lines[at]), *lines[at + 1 :]]))


def test_a_file_with_corrected_names_and_details_corrects_the_match(matches):
    key = matches.keep(LONG, "").id
    corrected = replace(LONG, players=("Anna", "Bo"), details={"date": "2026-02-01"})
    assert matches.keep(corrected, "") == (key, False, True)
    match, record = matches.load(key)
    assert (record.players, match.summary.people) == (("Anna", "Bo"),) * 2
    assert record.details == {"event": "A [cup]", "date": "2026-02-01"}


@pytest.mark.parametrize("record", [LONG, replace(LONG, games=LONG.games[:1])])
@pytest.mark.parametrize("row", [3, 12])
def test_a_file_with_a_corrected_play_replaces_the_match(matches, record, row):
    faulty = with_line_changed(record, row, lambda line: f"{line[:9]}1/2{' ' * 21}{line[33:]}")
    assert faulty.games != record.games
    key = matches.keep(faulty, "").id
    assert matches.keep(record, "") == (key, True, True)
    assert (len(list(matches)), matches.load(key)[1].games) == (1, record.games)


def test_a_short_match_is_corrected_too_and_its_other_games_keep_their_reviews(matches, engine):
    key = reviewed(matches, engine, read(SHORT))
    assert matches.keep(read(SHORT.replace("31: 6/2", "31: 8/5 6/5")), "").id == key
    match, record = matches.load(key)
    assert (str(record.games[0].plays[0]), [*map(bool, match.games)]) == ("8/5 6/5", [False, True])


def test_comments_are_added_and_never_lost(matches):
    def noted(*comments):
        return replace(LONG, games=(replace(LONG.games[0], comments=comments), *LONG.games[1:]))

    for record in (noted(Comment(1, "one")), noted(Comment(2, "two")), LONG):
        key = matches.keep(record, "").id
    assert matches.load(key)[1].games[0].comments == ((1, "one"), (2, "two"))


def test_an_edit_carries_drills_and_progress_along_and_outlasts_the_same_file(matches, engine):
    key = reviewed(matches, engine, read(SHORT))
    cards = len(cards_of(matches, "Ann"))
    heading = {"white": "Anna", "date": "14.08.2024", "event": "Final"}
    matches.edit(key, lambda record: with_heading(record, heading))
    assert matches.keep(read(SHORT), "") == (key, False, False)
    assert [len(cards_of(matches, name)) for name in ("Ann", "Anna")] == [0, cards] and cards
    [mark] = progress_of(matches, ["Anna"]).matches
    assert (str(mark.day), matches.load(key)[1].details["event"]) == ("2024-08-14", "Final")


def test_a_review_knows_whether_its_engine_is_the_shipped_one(matches, engine):
    current, old = (
        reviewed(matches, engine, LONG),
        reviewed(matches, engine, read(SHORT), engine=""),
    )
    assert [matches.load(key)[0].outdated for key in (current, old)] == [[], [1, 2]]
    for key in (current, old):
        matches.forget_outdated_reviews(key)
    assert [all(matches.load(key)[0].games) for key in (current, old)] == [True, False]
    assert cards_of(matches, "Ann")


def test_a_damaged_match_is_listed_as_that(matches):
    key = matches.keep(LONG, "").id
    with matches.database.writing() as connection:
        connection.exec_driver_sql("UPDATE matches SET summary = '[]'")
    assert (matches.page(0, 9), list(matches)) == ([DamagedMatch(key)], [])


def test_a_deck_leaves_no_file_behind(matches, engine, tmp_path, monkeypatch):
    reviewed(matches, engine, read(SHORT))
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert write_deck(card.decision for card in cards_of(matches, "Ann"))
    assert list(folder.iterdir()) == []
