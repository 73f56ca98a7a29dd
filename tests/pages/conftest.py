"""A test of the pages runs against a server, and again on the site that needs none.

Each start of the site takes seconds, so only `make soak` runs them all there.
"""

from contextlib import ExitStack, closing

import pytest
from harness.browsing import DESKTOP, SiteVisitor, Visitor
from harness.site import StaticHost, built_site

from triktrak.store.series import SeriesRepository
from triktrak.store.sqlite import SqliteFile


def pytest_generate_tests(metafunc):
    needs_server = "club" in metafunc.fixturenames
    needs_server |= bool(metafunc.definition.get_closest_marker("server_only"))
    if "host" in metafunc.fixturenames and not needs_server:
        metafunc.parametrize("host", ["server", "site"], indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_on_site = hasattr(item, "callspec") and item.callspec.params.get("host") == "site"
        if is_on_site and not item.get_closest_marker("site_sample"):
            item.add_marker("soak")


class ServerHost:
    def __init__(self, server):
        self.url, self.http, self.repository = server.url, server.http, server.repository

    def new_visitor(self, browser, *arguments, url=None, **options):
        return Visitor(browser, url or self.url, *arguments, **options)


class SiteHost(ExitStack):
    """A test prepares its games on the server, and each new browser starts with a copy of them."""

    def __init__(self, server, folder):
        super().__init__()
        self.url, self.http = self.enter_context(StaticHost(built_site())).url, server.http
        self._prepared, self._folder, self._visitor = server.repository, folder, None

    def new_visitor(self, browser, *arguments, **options):
        self._visitor = SiteVisitor(browser, self.url, *arguments, **options)
        self._visitor.start_with_database(self._prepared.database.path)
        return self._visitor

    @property
    def repository(self):
        """The server's until there is a visitor, and then a copy of what the browser has stored."""
        if not self._visitor:
            return self._prepared
        path = self._folder / f"{len([*self._folder.glob('*.sqlite')])}.sqlite"
        path.write_bytes(self._visitor.stored_database())
        return SeriesRepository(self.enter_context(closing(SqliteFile(path))))


@pytest.fixture
def host(request, server, tmp_path):
    if getattr(request, "param", "server") == "server":
        yield ServerHost(server)
    else:
        with SiteHost(server, tmp_path) as host:
            yield host


@pytest.fixture
def visit(browser, host):
    """Open a path in a new browser. The test fails if its console shows anything."""
    visitors = []

    def open_path(path, *arguments, **options):
        visitors.append(host.new_visitor(browser, *arguments, **options))
        return visitors[-1].go(path)

    yield open_path
    for visitor in visitors:
        visitor.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []


@pytest.fixture
def arrive(visit, club):
    """Open a path of the shared server in a new browser."""
    return lambda path, size=DESKTOP, **options: visit(path, size, url=club.reach.url, **options)
