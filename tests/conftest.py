import io
from contextlib import closing

import pytest
from harness.postgres import Cluster
from harness.serving import chromium
from hypothesis import settings

from triktrak.store.location import database_path, open_database
from triktrak.store.matches import MatchRepository
from triktrak.store.schema import collections, notes, rollouts, trainer_cards, uptime
from triktrak.store.series import DamagedGame, SeriesRepository

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder_and_language(tmp_path, monkeypatch):
    monkeypatch.delenv("TRIKTRAK_DATABASE", raising=False)
    monkeypatch.setenv("TRIKTRAK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(scope="session")
def cluster():
    with closing(Cluster()) as cluster:
        yield cluster


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.fixturenames.append("location")
        metafunc.parametrize("location", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def location(request):
    """By default, the file in this test's data folder."""
    if getattr(request, "param", None) == "postgresql":
        return request.getfixturevalue("cluster").new_database()
    return str(database_path())


@pytest.fixture
def repository(location):
    with closing(open_database(location)) as database:
        yield SeriesRepository(database)


@pytest.fixture(scope="session")
def engine():
    from triktrak import Engine

    return Engine()


@pytest.fixture
def command(capsys, monkeypatch):
    """Run the command in this process; return its status, output and errors."""
    from triktrak.cli import run
    from triktrak.language import say

    compiling = say("compiling") + "\n"  # said in whichever test happens to be the first

    def call(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = run([str(argument) for argument in arguments])
        out, errors = capsys.readouterr()
        return status, out, errors.replace(compiling, "")

    return call


@pytest.fixture(scope="module")
def browser():
    """While Playwright is open no other event loop can run in this thread, as later tests need."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    from servers import serving

    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """A server that is shared, under a name that the tests' browser maps to loopback."""
    from servers import serving

    with serving(tmp_path_factory.mktemp("club"), "club.test") as server:
        yield server


@pytest.fixture
def new_server(tmp_path):
    """A shared server like `club`, but of this test alone, so that a club can be founded on it."""
    from servers import serving

    with serving(tmp_path, "club.test") as server:
        yield server


@pytest.fixture
def pass_time(club):
    """Move the club's uptime on by some seconds."""

    def move(seconds):
        with club.repository.database.writing() as connection:
            connection.execute(uptime.update().values(total=uptime.c.total + 1000 * seconds))

    return move


@pytest.fixture
def server(running_server):
    """A server in this process, with no games: its `url`, an `http` client and its `repository`."""
    games = running_server.repository.games()
    for key in {game.table if isinstance(game, DamagedGame) else game.setup.id for game in games}:
        running_server.repository.delete(key)
    matches = MatchRepository(running_server.repository.database)
    while some := matches.page(0, 100):  # the damaged ones too
        for match in some:
            matches.delete(match.id)
    with matches.database.writing() as connection:
        for table in (rollouts, trainer_cards, notes, collections):
            connection.execute(table.delete())
    return running_server
