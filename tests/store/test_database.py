import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from drilling import cards_of
from tables import Series

from triktrak import TriktrakError
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Colour
from triktrak.store.location import database_path, open_database
from triktrak.store.matches import MatchRepository
from triktrak.store.schema import REVISION, metadata
from triktrak.store.series import SeriesRepository
from triktrak.store.sqlite import SqliteFile


@pytest.mark.both_databases
def test_the_migrations_build_the_schema(repository):
    with repository.database.reading() as connection:
        migrated = MigrationContext.configure(connection)
        assert compare_metadata(migrated, metadata) == []
        assert migrated.get_current_revision() == REVISION


def test_the_first_version_of_the_format_still_opens(tmp_path):
    path = tmp_path / "games.sqlite"
    with closing(sqlite3.connect(path)) as file:
        file.executescript(Path(__file__).with_name("version_1.sql").read_text("utf-8"))
    with closing(SqliteFile(path)) as database:
        repository = SeriesRepository(database)
        table = repository.load(repository.games(only_open=True)[0].setup.id)
    first, second = table.games
    assert (str(first.plays[0]), first.result.points, first.helps) == ("24/23 24/22", 2, {"hint"})
    assert (second.helps, table.offer, table.setup.to_points) == ({"undo"}, 1, 9)


def test_the_fourth_version_opens_with_its_seats_salts_and_clocks(tmp_path):
    path = tmp_path / "games.sqlite"
    run_sql(path, Path(__file__).with_name("version_4.sql").read_text("utf-8"))
    with closing(SqliteFile(path)) as database:
        [listing] = SeriesRepository(database, "b" * 32, "b" * 32).games()
        table = SeriesRepository(database).load(listing.setup.id)
    assert (listing.seat.value, listing.setup.seats[listing.seat].name) == ("black", "Bo")
    assert (table.setup.rules.name, len(table.setup.dice.salts)) == ("tavli+always-1", 2)
    assert (table.last.kind, sorted(table.clock.reserves.values())) == ("timeout", [0, 570_000])


def test_the_third_version_opens_with_its_cube_reviews_and_drills(tmp_path):
    run_sql(
        path := tmp_path / "games.sqlite",
        Path(__file__).with_name("version_3.sql").read_text("utf-8"),
    )
    with closing(SqliteFile(path)) as database:
        repository, matches = SeriesRepository(database), MatchRepository(database)
        table = repository.load(repository.games()[0].setup.id)
        match, record = matches.load(next(iter(matches)).id)
        review, cards = matches.review(match, 1), cards_of(matches, "Ann")
    assert (table.game.is_set_up, table.game.stakes.value, table.setup.to_points) == (True, 4, 7)
    assert (record.players, record.score, len(record.warnings)) == (("Ann", "Bo"), (1, 0), 1)
    assert [each.grade for each in review.decisions].count("blunder") == len(cards) + 1 == 4
    assert [card.memory is None for card in cards] == [False, True, True]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(statement)


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


DAMAGE = {
    "text": (lambda path: path.write_text("my shopping list\n" * 99), "damaged_database"),
    "header": (lambda path: overwrite(path, 0, b"\0" * 100), "damaged_database"),
    "pages": (lambda path: overwrite(path, 8192, b"\xff" * 20_000), "damaged_database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged_database"),
    "foreign": (
        lambda path: (path.unlink(), run_sql(path, "CREATE TABLE notes (text)")),
        "foreign_database",
    ),
    "newer": (
        lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '999'"),
        "newer_database",
    ),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_file_that_is_not_sound_is_named_and_left_as_it_was(command, repository, kind):
    Series().play(20).save(repository)
    repository.database.close()
    (damage, code), path = DAMAGE[kind], repository.database.path
    damage(path)
    before = path.read_bytes()
    with pytest.raises(TriktrakError) as refusal:
        SqliteFile(path)
    assert refusal.value.code == code
    assert command("serve", "--port", 0) == (2, "", f"triktrak: {refusal.value}\n")
    status, out, _ = command("play", "--seed", 3, typed="8/5\n")
    assert (status, "left as it is" in out, "Black throws" in out) == (0, True, True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "cut short", "moved"])
def test_a_file_that_is_spoilt_while_in_use_is_not_written_to(repository, kind):
    Series().play(20).save(repository)
    repository.database.close()
    Series().save(repository)
    path = repository.database.path
    if kind == "moved":
        path = path.rename(path.with_name("elsewhere"))
    else:
        # In another process, as closing a file drops all this one's locks on it.
        spoil = "cp /dev/stdin $0" if kind == "text" else "truncate -s 9000 $0"
        subprocess.run(["sh", "-c", spoil, path], input=b"shopping" * 9999, check=True)
    before = path.stat()
    with pytest.raises(TriktrakError, match=r"is damaged|has been moved"):
        Series().save(repository)
    repository.database.close()
    assert path.stat().st_mtime_ns == before.st_mtime_ns


def test_a_new_file_may_be_opened_by_many_at_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        for round_ in range(10):
            paths = [tmp_path / str(round_)] * 4
            for database in list(pool.map(SqliteFile, paths)):
                assert SeriesRepository(database).games() == []
                database.close()


def test_a_full_disk_stores_nothing_and_loses_nothing(repository):
    series = Series()
    stored, key = series.table, series.save(repository)
    repository.database.close()

    def allow_no_growth(connection, _):
        connection.execute("VACUUM")  # the migrations leave free pages
        connection.execute("PRAGMA max_page_count = 1")

    sa.event.listen(repository.database._engine, "connect", allow_no_growth)
    series.play_until(lambda table: table.game.result)
    with pytest.raises(TriktrakError, match="is full"):
        repository.save((series.table, series.log[1:]))
    assert repository.load(key) == stored

    sa.event.remove(repository.database._engine, "connect", allow_no_growth)
    repository.database.close()
    repository.save((series.table, series.log[1:]))
    assert repository.load(key) == series.table


@pytest.mark.both_databases
def test_threads_may_write_at_once(repository):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda seed: Series(seed).save(repository), range(40)))
    assert {game.setup.id for game in repository.games()} == keys


@pytest.mark.parametrize("name", ["a b#c?d%41.sqlite", "Árpád/нарды.db"])
def test_a_database_is_a_path_or_a_url(tmp_path, name):
    path = tmp_path / name
    assert database_path(str(path)) == database_path(f"sqlite:///{path}") == path
    for count in (1, 2):
        with closing(SqliteFile(path)) as database:
            Series().save(SeriesRepository(database))
            assert len(SeriesRepository(database).games()) == count
    assert path.exists()


@pytest.mark.parametrize("location", ["mysql://host/games", "sqlite://", ":memory:", ""])
def test_other_databases_are_refused(location):
    with pytest.raises(TriktrakError, match="must be an SQLite file"):
        database_path(location)


def test_a_match_from_an_earlier_version_is_found_again_and_corrected(tmp_path):
    path = tmp_path / "games.sqlite"
    run_sql(path, Path(__file__).with_name("version_3.sql").read_text("utf-8"))
    with closing(SqliteFile(path)) as database:
        matches = MatchRepository(database)
        match, record = matches.load(next(iter(matches)).id)
        assert matches.size() == len(write_record(record, "json"))
        assert matches.keep(replace(record, details={"event": "Cup"}), "") == (
            match.id,
            False,
            True,
        )
        assert matches.load(match.id)[0].outdated == [1]


def test_postgresql_in_sql_ascii_keeps_any_name(cluster):
    with closing(
        open_database(cluster.new_database("-E", "SQL_ASCII", "-T", "template0", "-l", "C"))
    ) as database:
        repository = SeriesRepository(database)
        assert (
            repository.load(Series(name="Ольга").save(repository)).setup.seats[Colour.WHITE].name
            == "Ольга"
        )


def test_a_connection_that_postgresql_has_cut_is_replaced_unseen(cluster):
    url = cluster.new_database()
    with closing(open_database(url)) as database, closing(open_database(url)) as other:
        Series().save(SeriesRepository(database))
        with other.reading() as connection:
            connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        assert len(SeriesRepository(database).games()) == 1
