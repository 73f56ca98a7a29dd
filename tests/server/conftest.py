import pytest


@pytest.fixture
def site(server):
    return server
