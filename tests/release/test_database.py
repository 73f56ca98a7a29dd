"""A database that the release wrote opens whole, and today's server answers as the release did."""

import re
import sqlite3
import time
from contextlib import closing

import pytest
from harness.serving import first_play, wait_for
from release.stored import FOLDER, SHARING, Player, Table, kept, serve, unpacked

from triktrak.analysis.error_rates import LEAST_FOR_A_BAND

KEPT = kept()

# The winner and the cause of each series, or None if it may still be played on.
RESULTS = {
    "resigned to a bot, with help": ("black", "score"),
    "a race that was finished": ("black", "score"),
    "swapped dice": ("black", "score"),
    "a beaver": ("black", "score"),
    "a match from a set-up start": ("white", "score"),
    "a tavli rotation": ("white", "score"),
    "unfinished long-nardy": None,
    "unfinished hypergammon": None,
    "unfinished nackgammon": None,
    "unfinished tavla+1-2-4-8+opening-dice": None,
    "open-ended, between games": None,
    "the leader lost on time": ("black", "time"),  # White led 2-0
    "claimed": ("white", "claim"),  # Black led 1-0
    "won by the score": ("white", "score"),
    "an unfinished rematch": None,
    "the leader left in a game": ("black", "leaving"),  # White led 4-0
    "left while doubled": ("white", "leaving"),
    "the leader left between games": ("white", "leaving"),  # Black led 1-0
    "open-ended, left by the leader": ("white", "score"),  # at 2-0, between games
    "level": (None, "score"),
    "unfinished, with a clock": None,
    "unfinished, against a bot": None,
}
IMPORTED_RESULTS = {
    "imported": ("black", "score"),
    "imported by the local player": ("black", "score"),
    "imported unfinished": None,
    "unreviewed": ("black", "score"),
}
FORFEITED_IN_A_GAME = {
    "the leader lost on time",
    "claimed",
    "the leader left in a game",
    "left while doubled",
}
FORFEITED_AND_REVIEWED = {"the leader lost on time", "claimed", "the leader left between games"}


def restore(location):
    """Load the release's own schema and its rows, with no help from triktrak."""
    if location.startswith("postgresql://"):
        import psycopg

        with psycopg.connect(location) as database:
            database.execute((FOLDER / "postgresql.sql").read_text("utf-8") + unpacked("rows.sql"))
    else:
        with closing(sqlite3.connect(location)) as database:
            schema = (FOLDER / "sqlite.sql").read_text("utf-8")
            database.executescript(f"BEGIN; {schema} {unpacked('rows.sql')} COMMIT;")
    return location


@pytest.fixture(params=["sqlite", "postgresql"])
def players(request, tmp_path):
    """The release's players, at today's server on a copy of the release's database."""
    location = str(tmp_path / "games.sqlite")
    if request.param == "postgresql":
        location = request.getfixturevalue("cluster").new_database()
    with serve(restore(location), *SHARING) as server:
        yield {name: Player(server.url, name, secret) for name, secret in KEPT["secrets"].items()}


def table_named(name, players):
    table = KEPT["tables"][name]
    return Table(table["id"], players[table["white"]], players[table["black"]])


def changes(old, new, place=""):
    """Yield each place at which an answer has lost or changed something. New fields are allowed."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "band" in old and old["decisions"] < LEAST_FOR_A_BAND:  # the release named one anyway
            old = old | {"band": None}
        for name, value in old.items():
            yield from changes(value, new.get(name, "<missing>"), f"{place}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(*pair, f"{place}[{at}]")
    elif re.search(r"\.why\[\d\]$", place):  # each fact has its sentence, in other words
        yield from changes(old[-1:], new[-1:], f"{place}'s end")
    elif place.endswith(".xgid") and re.search(":[DB]:", str(new)):
        # The release's XGID did not mark a double or a beaver that awaits its answer.
        yield from changes(old.split(":")[0], new.split(":")[0], f"{place}'s board")
    elif new != (pytest.approx(old, abs=1e-6) if isinstance(old, float) else old):
        yield f"{place}: {old!r:.200} became {new!r:.200}"


def without_wrong_results(answer):
    """Leave out the players' results in a forfeited match: the release went by the score."""
    if isinstance(answer, list):
        return [*map(without_wrong_results, answer)]
    if not isinstance(answer, dict):
        return answer
    answer = {name: without_wrong_results(value) for name, value in answer.items()}
    if answer.get("id") in {KEPT["matches"][name]["id"] for name in FORFEITED_AND_REVIEWED}:
        for player in answer["players"].values():
            del player["result"], player["result_without_luck"]
    return answer


def lasting_part(asked):
    """Return the release's answer, less what time and the engine may rightly change."""
    answer = without_wrong_results(asked["answer"])
    if asked["body"]:  # today's engine judges the answer to a drill
        return {name: value for name, value in answer.items() if name != "answer"}
    if re.fullmatch(r"/tables/\w+", asked["path"]):
        passing = ["away"] if answer["is_over"] else ["away", "clock"]
        return {name: value for name, value in answer.items() if name not in passing}
    return answer


def all_changes(players, *names):
    found = []
    for asked in KEPT["answers"]:
        if asked["player"] in names:
            player, path = players[asked["player"]], asked["path"]
            new = player.post(path, asked["body"]) if asked["body"] else player.get(path)
            if path == "/players":  # the release lists those with as many matches in any order
                order = [each["name"] for each in asked["answer"]]
                new.sort(key=lambda each: order.index(each["name"]))
            found += changes(lasting_part(asked), new, f"{player.name} {path} ")
    return found


def test_the_comparison_sees_what_is_lost_or_changed_and_allows_what_is_added():
    old = {"a": [1, {"b": None}], "c": 0.5, "d": [1]}
    assert [*changes(old, old | {"a": [1, {"b": None, "new": 1}]})] == []
    found = changes(old, {"a": [2, {}], "c": 0.501, "d": [1, 1]})
    assert [each.partition(":")[0] for each in found] == [".a[0]", ".a[1].b", ".c", ".d"]


def test_each_player_gets_the_releases_answers(players):
    assert all_changes(players, "local", "Ann", "Bo", "Cy") == []


def test_on_a_private_server_the_local_players_games_need_no_link(tmp_path):
    with serve(restore(str(tmp_path / "games.sqlite"))) as server:
        assert all_changes({"local": Player(server.url, "anybody")}, "local") == []


def test_what_was_unfinished_can_be_finished(players):
    for name in (name for name, result in RESULTS.items() if not result):
        table = table_named(name, players)
        before = table.settled()
        if before["game"]["result"]:
            table.start()
        after = table.play().read()
        assert after["version"] > before["version"] and after["game"]["turns"], name
        assert not after["is_over"], name

    ann, bo, di = players["Ann"], players["Bo"], players["Di"]
    bo.join(key := KEPT["tables"]["an invitation"]["id"])
    with ann.socket(key):  # the game begins once both are there
        wait_for(lambda: time.sleep(0.1) or ann.ask("GET", f"/tables/{key}").is_success)
    assert Table(key, ann, bo).play().read()["game"]["turns"]

    pile = ann.get("/drills?player=Ann")
    moves = first_play(pile["card"] | {"version": 0, "awaited": ""})["moves"]
    ann.post(f"/drills/{pile['card']['id']}", {"moves": moves})
    assert ann.get("/drills?player=Ann")["due"] == pile["due"] - 1

    path = f"/matches/{KEPT['matches']['unreviewed']['id']}"
    wait_for(lambda: time.sleep(0.2) or di.get(path)["is_final"], seconds=600)
    [record] = (each for each in KEPT["answers"] if each["path"] == f"{path}/file.json")
    assert [*changes(lasting_part(record), di.get(record["path"]))] == []
    assert di.get("/drills?player=Di")["total"] >= 2


def test_each_stored_series_has_its_right_result(players):
    def pair(result):
        return result and (result["winner"], result["cause"])

    assert {*RESULTS} == {*KEPT["tables"]} - {"an invitation"}
    for name, right in RESULTS.items():
        table = table_named(name, players)
        cause = right[1] if name in FORFEITED_IN_A_GAME else None
        for player in {*table.players.values()}:
            seen = player.get(table.path)
            assert pair(seen["result"]) == right, name
            history = [
                each for each in player.get("/games?limit=200") if each["table"] == table.key
            ]
            *earlier, last = sorted(history, key=lambda each: each["number"])
            assert pair(last["series_result"]) == right, name
            assert not any(each.get("series_result") for each in earlier), name
            assert not any(each["result"]["forfeit"] for each in earlier), name
            if seen["game"]["result"]:
                assert seen["game"]["result"]["forfeit"] == last["result"]["forfeit"] == cause, name
            if seen["game"]["result"] or earlier:
                assert pair(player.get(f"{table.path}/record.json").get("result")) == right, name
    for name, match in KEPT["matches"].items():
        seen = players[match["player"]].get(f"/matches/{match['id']}")
        assert pair(seen["result"]) == (RESULTS | IMPORTED_RESULTS)[name], name
        if name in FORFEITED_AND_REVIEWED:
            chances = {colour: each["result"] for colour, each in seen["players"].items()}
            assert chances == {"white": 0, "black": 0, RESULTS[name][0]: 1}, name
