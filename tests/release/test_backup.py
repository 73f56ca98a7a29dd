"""What the release stored goes through a backup, and the API's answers stay the same."""

import gzip
import io
from contextlib import closing
from pathlib import Path

import pytest
from release.stored import Player, serve
from release.test_database import KEPT, RESULTS, all_changes, restore

from triktrak.service.players import device_of
from triktrak.store.backup import BackupRepository
from triktrak.store.location import open_database


@pytest.mark.both_databases
def test_the_releases_file_is_restored_and_backed_up_again(location, tmp_path):
    old = Path(restore(str(tmp_path / "old.sqlite")))
    browser = {"triktrak.seals": "x" * 200_000}
    with serve(location) as server:
        player = Player(server.url, "anybody")
        report = player.ask("POST", "/restore", content=old.read_bytes()).json()
        assert [report[each]["added"] for each in ("series", "matches")] == [11, 4]
        file = player.ask("POST", "/backup", {"browser": browser}).content
    with serve(str(tmp_path / "new.sqlite")) as server:
        player = Player(server.url, "anybody")
        assert player.ask("POST", "/restore", content=file).json() == report | {"browser": browser}
        assert all_changes({"local": player}, "local") == []


@pytest.mark.both_databases
def test_only_finished_live_tables_move_and_they_name_no_hash(repository, location, tmp_path):
    hashes = {name: device_of(secret) for name, secret in KEPT["secrets"].items()}
    hers = {
        name: each
        for name, each in KEPT["tables"].items()
        if "Ann" in (each["white"], each["black"])
    }
    over = {each["id"]: name for name, each in hers.items() if RESULTS.get(name)}
    with closing(open_database(restore(str(tmp_path / "old.sqlite")))) as old:
        ann, file = BackupRepository(old, hashes["Ann"], hashes["Ann"]), io.BytesIO()
        assert ann.back_up(file, {}) == (len(over), 4, 3)
        hidden = [*hashes.values()]
        for key in {each["id"] for each in hers.values()} - {*over}:
            hidden += [key, ann.load(key).setup.dice.seed]
        plain = gzip.decompress(file.getvalue())
        assert [each for each in hidden if each.encode() in plain] == []
        home = ann.restore(io.BytesIO(file.getvalue()))
        assert (home.series, home.matches) == ({"already_there": len(over)}, {"already_there": 4})
        tables = {key: ann.load(key) for key in over}
    BackupRepository(repository.database).restore(io.BytesIO(file.getvalue()))
    for key, table in tables.items():
        back = repository.load(key)
        assert (back.games, back.result, back.clock) == (table.games, table.result, table.clock)
        assert (
            hers[over[key]][next(c for c, p in back.holders.items() if p == "local").value] == "Ann"
        )
    with serve(location) as server:
        player = Player(server.url, "anybody")
        assert {game["table"] for game in player.get("/games")} == {*over}
        assert all(player.get(f"/tables/{key}")["is_over"] for key in over)
        for game in player.get("/games"):
            assert hers[over[game["table"]]][game["setup"]["live"]["seat"]] == "Ann"
