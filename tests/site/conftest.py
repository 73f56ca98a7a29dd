import pytest
from harness.browsing import SiteVisitor
from harness.serving import Profile
from harness.site import StaticHost, built_site


@pytest.fixture
def host():
    with StaticHost(built_site()) as host:
        yield host


@pytest.fixture
def profile(browser, tmp_path):
    """A browser that keeps its data, for `visit`. Close one visitor's context before the next."""
    return Profile(browser, tmp_path / "profile")


@pytest.fixture
def visit(browser, host):
    """Open a path of the site in a new browser. The test fails if its console shows anything."""
    visitors = []

    def open_path(path, *arguments, browser=browser, **options):
        visitors.append(SiteVisitor(browser, host.url, *arguments, **options))
        return visitors[-1].go(path)

    yield open_path
    for visitor in visitors:
        visitor.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
