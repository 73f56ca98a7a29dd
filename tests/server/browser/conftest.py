import pytest
from harness.browsing import DESKTOP, Visitor
from harness.serving import chromium


@pytest.fixture(scope="module")
def browser():
    """While Playwright is open no other event loop can run in this thread, as later tests need."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Open a path in a new browser. The test fails if its console shows anything."""
    visitors = []

    def open_path(path, *arguments, url=site.url, **options):
        visitors.append(Visitor(browser, url, *arguments, **options))
        return visitors[-1].go(path)

    yield open_path
    for visitor in visitors:
        visitor.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []


@pytest.fixture
def arrive(visit, club):
    """Open a path of the shared server in a new browser."""
    return lambda path, size=DESKTOP, **options: visit(path, size, url=club.reach.url, **options)
