import pytest
from clubs import Club


@pytest.fixture
def tuesdays(repository):
    return Club(repository.database)
