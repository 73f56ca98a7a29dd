"""A server in the process of the tests."""

import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

from harness.serving import client_for, wait_for

from triktrak.listening import listen
from triktrak.server.addresses import Addresses
from triktrak.server.run import make_server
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
