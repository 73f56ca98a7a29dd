import gzip
import json
from pathlib import Path

import pytest
from tables import Series


@pytest.mark.both_databases
def test_games_move_to_another_database(command, repository, location, tmp_path):
    Series().play(2).save(repository)
    file, other = tmp_path / "mine.triktrak", tmp_path / "other.sqlite"
    assert command("backup", file, "--database", location)[1].endswith("Series: 1. Matches: 0.\n")
    again = json.loads(command("backup", file, "--database", location, "--json")[1])
    assert again == {"file": str(file), "series": 1, "matches": 0, "left_out": 0}
    assert file.stat().st_mode & 0o077 == 0
    assert command("restore", file, "--database", other)[1].startswith("Series: 1 added, 0")
    report = json.loads(command("restore", other, "--database", location, "--json")[1])
    assert report["series"] == {"added": 0, "updated": 0, "already_there": 1, "unreadable": 0}


def test_no_other_file_is_replaced_and_no_games_are_missed(command, repository, location, tmp_path):
    Series().save(repository)
    (notes := tmp_path / "notes.txt").write_text("mine")
    (packed := tmp_path / "games.gz").write_bytes(gzip.compress(Path(location).read_bytes()))
    for *line, words in (
        *(("backup", each, "is not a backup") for each in (notes, packed, location, tmp_path)),
        ("backup", tmp_path / "no" / "folder", "cannot write"),
        ("backup", tmp_path / "new", "--database", tmp_path / "typo", "nothing to back up"),
        ("restore", tmp_path / "missing", "cannot read"),
        ("restore", notes, "not a triktrak backup"),
        ("restore", location, "--database", tmp_path / "other", "-wal file"),
    ):
        status, _, errors = command(*line)
        assert (status, words in errors) == (2, True), errors
    assert notes.read_text() == "mine"
