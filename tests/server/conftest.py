import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from harness.serving import client_for, wait_for

from triktrak.listening import listen
from triktrak.server.addresses import Addresses
from triktrak.server.run import make_server
from triktrak.store.matches import MatchRepository
from triktrak.store.schema import uptime
from triktrak.store.series import SeriesRepository
from triktrak.store.sqlite import SqliteFile


@contextmanager
def serving(folder, name=None):
    with (
        listen("127.0.0.1", 0) as listener,
        closing(SqliteFile(folder / "games.sqlite")) as database,
    ):
        port = listener.getsockname()[1]
        url, reach = f"http://127.0.0.1:{port}", Addresses(url=name and f"http://{name}:{port}")
        server = make_server(database, reach)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with client_for(url) as http:
                wait_for(lambda: http.get("/healthz").json()["engine_is_ready"])
                yield SimpleNamespace(
                    url=url, http=http, repository=SeriesRepository(database), reach=reach
                )
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def running_site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """A server that is shared, under a name that the tests' browser maps to loopback."""
    with serving(tmp_path_factory.mktemp("club"), "club.test") as site:
        yield site


@pytest.fixture
def pass_time(club):
    """Move the club's uptime on by some seconds."""

    def move(seconds):
        with club.repository.database.writing() as connection:
            connection.execute(uptime.update().values(total=uptime.c.total + 1000 * seconds))

    return move


@pytest.fixture
def site(running_site):
    """A server in this process, with no games: its `url`, an `http` client and its `repository`."""
    for key in {game.setup.id for game in running_site.repository.games()}:
        running_site.repository.delete(key)
    matches = MatchRepository(running_site.repository.database)
    for match in list(matches):
        matches.delete(match.id)
    return running_site
