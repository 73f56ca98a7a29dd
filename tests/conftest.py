import io
from contextlib import closing

import pytest
from hypothesis import settings

from triktrak.store.database import Database, database_path
from triktrak.table.archive import Archive

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder_and_language(tmp_path, monkeypatch):
    monkeypatch.setenv("TRIKTRAK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def archive():
    """The games in this test's data folder."""
    with closing(Database(database_path())) as database:
        yield Archive(database)


@pytest.fixture(scope="session")
def engine():
    from triktrak import Engine

    return Engine()


@pytest.fixture
def command(capsys, monkeypatch):
    """Run the command in this process; return its status, output and errors."""
    from triktrak.cli import run

    def call(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call
