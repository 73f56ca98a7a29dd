import gzip
import io
import sqlite3
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import partial

import pytest
from fakes import PipCounter
from records import SHORT, random_record, read
from tables import Series

from triktrak.analysis.passes import review_game
from triktrak.analysis.review import Subject
from triktrak.formats.corrections import with_comment, with_heading
from triktrak.formats.fingerprint import digest
from triktrak.rules.errors import FileError
from triktrak.rules.record import Comment
from triktrak.series.actions import Action
from triktrak.store import backup_file, schema
from triktrak.store.backup import BackupRepository
from triktrak.store.backup_rows import BACKED_UP, LEFT_OUT
from triktrak.store.decisions import DecisionRepository, Search
from triktrak.store.matches import MatchRepository
from triktrak.store.sqlite import SqliteFile

both = pytest.mark.both_databases
MIRRORED = """
 3 point match

 Game 1
 Bo : 0                         Ann : 0
  1)                            31: 6/2
  2) 42: 8/4 6/4                61: 13/6
"""
UNMIRRORED = """
 3 point match

 Game 1
 Ann : 0                        Bo : 0
  1) 31: 6/2                    42: 8/4 6/4
  2) 61: 13/6
"""


@pytest.fixture
def here(repository):
    return BackupRepository(repository.database)


@pytest.fixture
def there(tmp_path):
    with closing(SqliteFile(tmp_path / "there.sqlite")) as database:
        yield BackupRepository(database)


def backup_of(place):
    place.back_up(file := io.BytesIO(), {})
    return file.getvalue()


def everything(place):
    tables = schema.metadata.sorted_tables
    return [place.database.rows(table.select().order_by(*table.primary_key)) for table in tables]


def move(source, target):
    """Restore twice, and return what the first time did with the series and the matches."""
    file = backup_of(source)
    first, after = target.restore(io.BytesIO(file)), everything(target)
    second = target.restore(io.BytesIO(file))
    assert {*second.series, *second.matches} <= {"already_there", "unreadable"}
    assert everything(target) == after
    return dict(first.series), dict(first.matches)


def go_on(series, place, turns, choice=0):
    for _ in range(turns):
        table = series.table
        play = table.game.position.legal_plays(table.roll)[choice]
        series.add(Action.playing(table.awaited, play))
    place.save((series.table, series.log[-turns:]))


def keep(place, record, *plies, series=None):
    matches = MatchRepository(place.database, place.owner)
    key = matches.keep(record, "file", series).id
    for number, (game, depth) in enumerate(zip(record.games, plies, strict=False), 1):
        review = replace(review_game(PipCounter(), game, 0), plies=depth)
        matches.save_review(key, number, game, review)
    return matches, key


def blunders(place):
    return DecisionRepository(place.database).find(Search(only_blunders=True))


def drill(place, at, asked):
    DecisionRepository(place.database).remember(blunders(place)[at], asked + 1, {"asked": asked})


def test_every_table_is_backed_up_or_left_out_on_purpose():
    named = [*LEFT_OUT, *BACKED_UP, *(part for parts in BACKED_UP.values() for part in parts)]
    assert sorted(table.name for table in named) == sorted(schema.metadata.tables)


@both
def test_everything_comes_back_from_either_database(here, there):
    Series().play(5).save(here)
    keep(here, random_record(2, length=3), 2)
    drill(here, 0, 5)
    assert move(here, there) == ({"added": 1}, {"added": 1})
    assert everything(there) == everything(here)
    assert move(there, here) == ({"already_there": 1}, {"already_there": 1})


@both
def test_the_longer_series_wins_and_one_that_has_forked_is_kept_twice(here, there):
    key = (ours := Series().play(2)).save(here)
    move(here, there)
    go_on(ours, there, 5)
    assert move(here, there)[0] == {"already_there": 1}
    assert move(there, here)[0] == {"updated": 1} and here.load(key) == ours.table
    go_on(theirs := deepcopy(ours), there, 1, -1)
    go_on(ours, here, 2)
    assert move(there, here)[0] == {"added": 1} and here.load(key) == ours.table
    go_on(theirs, there, 2)
    assert move(there, here)[0] == {"updated": 1}
    assert move(here, there)[0] == {"added": 1, "already_there": 1}
    for place in (here, there):
        versions = [place.load(game.setup.id).version for game in place.games()]
        assert sorted(versions) == [ours.table.version, theirs.table.version]


@both
def test_a_match_that_both_imported_has_the_best_of_both(here, there):
    record = random_record(2, length=5)
    ours, key = keep(here, replace(record, games=record.games[:2]), 2, 0)
    theirs, other = keep(there, replace(record, games=record.games[:2]), 0, 2)
    for place, times in ((here, (10, 40, 50)), (there, (20, 30))):
        for at, asked in enumerate(times):
            drill(place, at, asked)
    drilled = [(each.game, each.place) for each in blunders(here)[:3]]
    keep(there, record)
    for matches, match, word in ((ours, key, "here"), (theirs, other, "there")):
        for action in (1, len(word)):
            change = partial(with_comment, number=1, comment=Comment(action, f"Said {word}."))
            matches.edit(match, change, (1, action))
    theirs.edit(other, partial(with_heading, changes={"white": "Zoe"}))

    assert move(there, here)[1] == {"updated": 1}
    [match], merged = list(ours), ours.load(key)[1]
    assert (len(merged.games), merged.players[0]) == (len(record.games), "Zoe")
    assert [game and game.plies for game in match.games[:3]] == [2, 2, None]
    said = dict(merged.games[0].comments)
    assert [said[at] for at in (1, 4, 5)] == [
        "Said here.\nSaid there.",
        "Said here.",
        "Said there.",
    ]
    dues = {(each.game, each.place): each.due for each in blunders(here) if each.due}
    assert dues == dict(zip(drilled, (21, 41, 51), strict=True))
    assert DecisionRepository(here.database).find(Search(["Zoe"]))
    assert move(here, there)[1] == {"updated": 1}
    assert theirs.load(other)[1] == merged and move(there, here)[1] == {"already_there": 1}


def test_a_match_with_the_colours_swapped_is_one_and_other_players_make_another(here, there):
    ours, key = keep(here, read(UNMIRRORED))
    _, other = keep(there, with_comment(read(MIRRORED), 1, Comment(1, "Odd.")))
    card = {"id": digest(other, 1, 0, Subject.PLAY.value, "black"), "match": other, "number": 1}
    with there.database.writing() as connection:
        connection.execute(schema.cards.insert(), card | {"due": 2, "memory": {"asked": 1}})
    keep(there, read(UNMIRRORED.replace("Ann", "Cy")))
    assert move(there, here)[1] == {"updated": 1, "added": 1}
    record = ours.load(key)[1]
    assert (record.players, record.games[0].comments) == (("Ann", "Bo"), ((1, "Odd."),))
    moved = here.database.value(schema.cards.select())
    assert moved == digest(key, 1, 0, Subject.PLAY.value, "white")


@both
def test_another_players_things_are_neither_copied_nor_changed(here, there):
    ann = BackupRepository(here.database, "ann", "ann")
    key = (series := Series(owner="ann").play(2)).save(ann)
    keep(ann, read(SHORT), 0)
    assert move(here, there) == ({}, {})
    move(ann, there)
    go_on(deepcopy(series), there, 2)
    assert move(there, here) == ({"added": 1}, {"added": 1})
    assert here.load(key) == series.table and len(list(MatchRepository(here.database, "ann"))) == 1


def altered(file, script, folder):
    (path := folder / "altered").write_bytes(gzip.decompress(file))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path.read_bytes()


@both
def test_a_bad_file_is_named_and_changes_nothing(here, there, tmp_path, monkeypatch):
    Series().play(3).save(there)
    keep(there, read(SHORT), 0)
    file, before = backup_of(there), everything(here)
    plain, change = gzip.decompress(file), partial(altered, file, folder=tmp_path)
    cases = {
        "foreign_backup": [b"", SHORT.encode(), gzip.compress(b"x"), change("DROP TABLE series")],
        "damaged_backup": [
            *(file[:5], file[:-1], file[:900] + b"??" + file[902:], plain[:50], plain[:-4096]),
            b"LOCAL".join(plain.rsplit(b"local", 1)),  # an index and its table now disagree
            change("DROP TABLE cards"),  # it is missed only after the series has been added
            change("UPDATE alembic_version SET version_num = '2'"),
        ],
        "newer_backup": [change("UPDATE alembic_version SET version_num = '999'")],
        "unsafe_backup": [
            change("CREATE VIEW v AS SELECT 1"),
            change("CREATE TRIGGER t AFTER UPDATE ON series BEGIN SELECT 1; END"),
            change("ALTER TABLE series ADD COLUMN c GENERATED ALWAYS AS (1)"),
            change("CREATE INDEX i ON series (length(id))"),
        ],
        "backup_bomb": [gzip.compress(plain + bytes(64 << 20))],
    }
    for code, files in cases.items():
        for at, each in enumerate(files):
            with pytest.raises(FileError) as raised:
                here.restore(io.BytesIO(each))
            assert (raised.value.code, at) == (code, at)
    monkeypatch.setattr(backup_file, "LARGEST_UNPACKED", 1000)
    for work in (partial(here.restore, io.BytesIO(file)), partial(backup_of, there)):
        with pytest.raises(FileError, match="too large"):
            work()
    assert everything(here) == before


@both
def test_a_series_or_a_match_that_cannot_be_read_is_skipped_and_counted(here, there, tmp_path):
    Series().play(3).save(there)
    keep(there, read(SHORT), 0)
    file = backup_of(there)
    for script in (
        "DELETE FROM actions WHERE number = 2; DELETE FROM reviews",
        "UPDATE actions SET action = '{'; UPDATE matches SET record = '{}'",
        "UPDATE games SET time = 'noon'; UPDATE decisions SET cost = 'much'",
        "UPDATE series SET seed = x'00'; UPDATE matches SET opening = char(0)",
        "UPDATE series SET terms = '[1]'; UPDATE decisions SET decision = '{}'",
    ):
        restored = here.restore(io.BytesIO(altered(file, script, tmp_path)))
        assert restored.series == restored.matches == {"unreadable": 1}, script
    assert here.games() == []
