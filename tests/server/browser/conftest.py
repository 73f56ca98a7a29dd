import pytest
from harness.browsing import Visitor
from harness.serving import chromium


@pytest.fixture(scope="session")
def browser():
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
