import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from serving import client_for, wait_for

from triktrak.store.database import Database
from triktrak.study.shelf import Shelf
from triktrak.table.archive import Archive
from triktrak.web.server import listen, make_server


@pytest.fixture(scope="session")
def running_site(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "games.sqlite"
    with listen("127.0.0.1", 0) as listener, closing(Database(path)) as database:
        server, url = make_server(database), f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with client_for(url) as http:
                wait_for(lambda: http.get("/healthz").json()["engine_is_ready"])
                yield SimpleNamespace(url=url, http=http, archive=Archive(database))
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def site(running_site):
    """A server in this process, with no games: its `url`, an `http` client and its `archive`."""
    for key in {game.setup.id for game in running_site.archive.games()}:
        running_site.archive.delete(key)
    shelf = Shelf(running_site.archive.database)
    for match in list(shelf):
        shelf.delete(match.id)
    return running_site
