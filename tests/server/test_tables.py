import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.serving import first_play, wait_for
from tables import Series
from websockets.sync.client import connect

from triktrak.series.actions import Kind

PLAY = {
    "kind": "play",
    "version": 1,
    "colour": "white",
    "moves": [{"source": 13, "die": 2}, {"source": 24, "die": 1}],
}
BLUNDER = [{"source": 6, "die": 2}, {"source": 8, "die": 1}]


def when_a_person_is_awaited(site, key):
    def look():
        table = site.http.get(f"/api/tables/{key}").json()
        return (table["turn"] or table["game"]["result"]) and table

    return wait_for(look)


def changes(site, key, **options):
    return connect(f"ws{site.url[4:]}/api/tables/{key}/changes", proxy=None, **options)


def test_a_series_is_played_to_its_end(site):
    key = site.http.post("/api/tables", json={"to_games": 2}).json()["id"]
    while not (table := when_a_person_is_awaited(site, key))["is_over"]:
        action = (
            first_play(table) if table["turn"] else {"kind": "start", "version": table["version"]}
        )
        site.http.post(f"/api/tables/{key}/actions", json=action).raise_for_status()
    results = [site.http.get(f"/api/tables/{key}/games/{n}").json()["result"] for n in (1, 2)]
    assert sum(table["score"].values()) == sum(result["points"] for result in results)
    assert [game["result"] for game in site.http.get("/api/games").json()] == results[::-1]
    assert site.http.get("/api/games?only_open=true").json() == []


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (PLAY | {"colour": "black"}, 409, "out_of_turn"),
        (PLAY | {"version": 0}, 409, "stale"),
        (PLAY | {"version": 10**30}, 409, "stale"),
        (PLAY | {"moves": []}, 422, "must_move"),
        (PLAY | {"moves": PLAY["moves"][:1]}, 422, "both_dice"),
        (PLAY | {"moves": [{"source": 13, "die": 1}]}, 422, "blocked"),
        (PLAY | {"moves": [{"source": 13, "die": 6}]}, 422, "no_such_die"),
        (PLAY | {"moves": [{"source": 26, "die": 1}]}, 422, "malformed"),
        (PLAY | {"moves": [{"source": "13", "die": True}]}, 422, "malformed"),
        (PLAY | {"moves": PLAY["moves"] * 3}, 422, "malformed"),
        (PLAY | {"kind": "hint"}, 422, "malformed"),
        (PLAY | {"roll": "66"}, 422, "malformed"),
        ({"kind": "resign", "version": 1, "colour": "white", "points": 3}, 422, "bad_stake"),
        ({"kind": "accept", "version": 1, "colour": "white"}, 409, "no_offer"),
        ({"kind": "finish", "version": 1, "colour": "white"}, 409, "not_a_race"),
        ({"kind": "start", "version": 1}, 409, "game_in_progress"),
        (b"", 422, "malformed"),
        (b"{", 422, "malformed"),
        (b"null", 422, "malformed"),
        (b'{"kind": "\\ud800"}', 422, "malformed"),
        (b'{"kind": "start", "version": 1, "\\ud800": NaN}', 422, "malformed"),
        (b'"\xff"', 400, "bad_request"),
        (b"[" * 10_000, 400, "bad_request"),
        (b" " * 20_000, 413, "request_too_large"),
        ([b" " * 5_000] * 4, 413, "request_too_large"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_action_gets_a_reason_and_changes_nothing(site, body, status, code):
    series = Series()
    key = series.save(site.repository)
    content = json.dumps(body) if isinstance(body, dict) else body
    headers = {"Content-Type": "application/json"}
    answer = site.http.post(f"/api/tables/{key}/actions", content=content, headers=headers)
    error = answer.json()["error"]
    assert (answer.status_code, error["code"]) == (status, code)
    assert len(error["message"]) > 15
    assert site.repository.load(key) == series.table


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rules": "chess"}, "unknown_rules"),
        ({"seats": {"black": {"level": "wizard"}}}, "unknown_level"),
        ({"seats": {"white": {"level": "casual"}}}, "no_person"),
        ({"seats": {"white": {"name": "x" * 41}}}, "bad_name"),
        ({"seats": {"red": {}}}, "malformed"),
        ({"to_points": 5, "to_games": 5}, "either_option"),
        ({"to_points": 0}, "malformed"),
        ({"to_games": 10**20}, "malformed"),
        ({"seed": 1}, "malformed"),
    ],
)
def test_a_bad_table_is_not_made(site, body, code):
    answer = site.http.post("/api/tables", json=body)
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, code)
    assert site.repository.games() == []


def test_an_action_sent_many_times_at_once_applies_once(site):
    key = Series(bot=None).save(site.repository)
    with ThreadPoolExecutor(8) as pool:
        sent = [
            pool.submit(site.http.post, f"/api/tables/{key}/actions", json=PLAY) for _ in range(8)
        ]
    assert sorted(answer.result().status_code for answer in sent) == [200] + [409] * 7
    assert site.repository.load(key).version == 2


def test_nobody_may_play_for_the_bot(site):
    series = Series().play()
    key = series.save(site.repository)
    resignation = {"kind": "resign", "version": 2, "colour": "black", "points": 8}
    answer = site.http.post(f"/api/tables/{key}/actions", json=resignation)
    assert (answer.status_code, answer.json()["error"]["code"]) == (409, "out_of_turn")
    assert len(when_a_person_is_awaited(site, key)["game"]["turns"]) == 2


@pytest.mark.parametrize(
    "path", ["tables/0", "tables/{}/games/0", "tables/{}/games/2", "lessons/x", "words/..", "x"]
)
def test_what_is_not_there_is_a_404(site, path):
    answer = site.http.get("/api/" + path.format(Series().save(site.repository)))
    assert (answer.status_code, list(answer.json())) == (404, ["error"])


def test_reasons_come_in_the_language_asked_for(site):
    answer = site.http.get(
        "/api/tables/0", headers={"Accept-Language": "de,hu;q=0,en;q=0.8,ru;q=0.9"}
    )
    assert answer.json()["error"]["message"].startswith("Такой партии нет")


def test_a_body_that_is_not_sent_as_json_says_so(site):
    answer = site.http.post("/api/tables", data={"rules": "triktrak"})
    assert (answer.status_code, "Content-Type" in answer.text) == (415, True)


def test_a_socket_hears_this_server_and_other_writers(site):
    series = Series(bot=None)
    key = series.save(site.repository)
    with changes(site, key) as socket:
        versions = (json.loads(message)["table"]["version"] for message in socket)
        assert next(versions) == 1
        site.repository.save((series.play().table, series.log[1:]))
        assert next(versions) == 2
        table = site.http.get(f"/api/tables/{key}").json()
        site.http.post(f"/api/tables/{key}/actions", json=first_play(table))
        assert next(versions) == 3
        site.http.delete(f"/api/tables/{key}")
        assert json.loads(socket.recv(60))["error"]["code"] == "no_such_game"


def test_no_answer_gives_away_the_dice_to_come(site):
    key = Series(seed=98765432123456789).play(2).save(site.repository)
    paths = ("games", f"tables/{key}", f"tables/{key}/games/1")
    answers = [site.http.get(f"/api/{path}").raise_for_status().text for path in paths]
    assert not any("98765432123456789" in answer for answer in answers)


def test_a_hint_marks_the_game_once(site):
    key = Series().save(site.repository)
    for version in (1, 2):
        asked = {"version": version, "colour": "white"}
        hint = site.http.post(f"/api/tables/{key}/hint", json=asked).json()
        assert (hint["table"]["version"], hint["table"]["game"]["helps"]) == (2, ["hint"])
    best, *rest = hint["plays"]
    assert best["grade"] == "best"
    assert [best["equity"] - play["equity"] for play in rest] == [play["cost"] for play in rest]


@pytest.mark.parametrize(("moves", "helps"), [(PLAY["moves"], set()), (BLUNDER, {Kind.TUTOR})])
def test_the_tutor_marks_the_game_only_when_it_stops_a_blunder(site, moves, helps):
    key = Series().save(site.repository)
    asked = {"version": 1, "colour": "white", "moves": moves}
    verdict = site.http.post(f"/api/tables/{key}/check", json=asked).json()
    game = site.repository.load(key).game
    assert (bool(verdict["blunder"]), game.helps, game.plays) == (bool(helps), helps, ())
    assert not helps or len(verdict["blunder"]["why"]) > 1
