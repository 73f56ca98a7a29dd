import pytest
from harness.serving import first_play, wait_for
from records import SHORT, read
from tables import Series

from triktrak.analysis.review import Decision
from triktrak.api.views.positions import decision_view
from triktrak.series.actions import Kind
from triktrak.server.guard import LARGEST_UPLOAD
from triktrak.store.errors import StoreError
from triktrak.store.matches import MatchRepository
from triktrak.store.summaries import loaded

START = {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"}
LAST_ROLL = {"id": "XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10"}
RUSSIAN = {"Accept-Language": "ru"}
# In the second game Bo gets ahead, and Ann then hits two blots with one roll.
COMEBACK = """
 2 point match

 Game 1
 Ann : 0                        Bo : 0
  1) 31: 8/5 6/5                42: 8/4 6/4
  2)  Doubles => 2               Drops
      Wins 1 point

 Game 2
 Ann : 1                        Bo : 0
  1) 43: 6/2 6/3                31: 8/5 6/5
  2) 61: 8/2 8/7                63: 13/7 13/10
  3) 33: 24/18*/15* 6/3         66:
      Wins 1 point and the match
"""


def imported(site, content=SHORT, name="short.mat"):
    return site.http.post("/api/matches", params={"name": name}, content=content).json()


def finished(site, key):
    wait_for(lambda: site.http.get(f"/api/matches/{key}").json()["is_final"])
    return site.http.get(f"/api/matches/{key}").json()


def test_a_match_is_imported_once_analysed_and_given_back(site):
    [stored] = imported(site)["matches"]
    assert imported(site, SHORT.encode("utf-16"))["matches"] == [stored | {"is_new": False}]
    match = finished(site, key := stored["id"])
    assert (match["players"]["white"]["name"], match["players"]["black"]["result"]) == ("Ann", 1)
    worst = match["worst"][0]
    path = f"/api/matches/{key}/games/{worst['game']}"
    assert site.http.get(path).json()["decisions"][worst["index"]] == worst["decision"]
    in_russian = site.http.get(path, headers={"Accept-Language": "ru"}).json()["decisions"]
    assert "тейка" in in_russian[worst["index"]]["why"][0]
    assert read(site.http.get(f"/api/matches/{key}/file.sgf").content) == read(SHORT)
    assert "Durva" in site.http.get(f"/api/matches/{key}/file.html?language=hu").text
    assert site.http.get(f"/api/matches/{key}/games/3").status_code == 404
    assert site.http.delete(f"/api/matches/{key}").status_code == 204
    assert site.http.get("/api/matches").json() == []


def test_a_decision_is_found_again_and_its_turn_takes_a_comment(site):
    worst = finished(site, key := imported(site)["matches"][0]["id"])["worst"][0]
    [first] = site.http.get("/api/decisions?limit=1").json()
    assert first == first | worst and first["players"] == {"white": "Ann", "black": "Bo"}
    found = site.http.get("/api/decisions?player=Ann&subject=play&min_cost=0.08&rules=backgammon")
    decisions = [each["decision"] for each in found.json()]
    assert {(d["colour"], d["subject"], d["grade"]) for d in decisions} == {
        ("white", "play", "blunder")
    }
    assert site.http.get("/api/decisions?rules=chess").status_code == 422

    path = f"/api/matches/{key}/games/1"
    assert site.http.patch(path, json={"action": 2, "comment": "Почему?"}).status_code == 204
    assert site.http.get(path).json()["comments"] == {"2": "Почему?"}
    assert "Почему?" in site.http.get(f"/api/matches/{key}/file.mat").text
    assert site.http.patch(path, json={"action": 99, "comment": "x"}).status_code == 404


def test_a_bad_file_is_named_and_a_position_is_not_stored(site):
    [failure] = imported(site, b"\0\1\2\3\4", "photo.jpg")["failures"]
    assert (failure["name"], failure["code"]) == ("photo.jpg", "binary_file")
    assert imported(site, START["id"])["positions"][0]["roll"] == [3, 1]
    assert site.http.post("/api/matches", content=bytes(LARGEST_UPLOAD + 1)).status_code == 413
    assert site.http.get("/api/matches").json() == []


def test_a_series_is_reviewed_as_it_grows_and_goes_with_its_table(site):
    series = Series(bot=None, name="Ann").play(4)
    table = series.save(site.repository)
    assert site.http.post(f"/api/tables/{table}/review").status_code == 409
    keys = set()
    for games in (1, 2):
        saved = len(series.log)
        series.resign(1).do(Kind.START).play(2)
        site.repository.save((series.table, series.log[saved:]))
        keys.add(key := site.http.post(f"/api/tables/{table}/review").json()["id"])
        match = finished(site, key)
        assert (match["games"], match["formats"], match["scale"]) == (games, ["json"], 1.5)
    assert (len(keys), match["people"]) == (1, {"white": "Ann", "black": None})
    site.http.delete(f"/api/tables/{table}")
    assert site.http.get(f"/api/matches/{key}").status_code == 404


def test_the_worst_mistakes_are_not_the_bots(site):
    table = Series().play(12).resign(8).save(site.repository)
    key = site.http.post(f"/api/tables/{table}/review").json()["id"]
    match = finished(site, key)
    assert match["players"]["black"]["blunders"]
    assert {each["decision"]["colour"] for each in match["worst"]} == {"white"}
    assert [each["band"] for each in match["players"].values()] == [None, None]

    review = site.http.get(f"/api/matches/{key}/games/1").json()
    assert review["costliest"] == [each["index"] for each in match["worst"][:3]]
    assert "triktrak" not in (story := " ".join(review["story"]))
    assert "You" in story and "Black" in story
    report = site.http.get(f"/api/matches/{key}/file.html?language=ru").text
    in_russian = site.http.get(f"/api/matches/{key}/games/1", headers=RUSSIAN).json()
    assert " ".join(in_russian["story"]) in report
    assert match["players"]["black"]["name"] not in report


def test_a_match_names_its_turning_point_as_that_game_does(site):
    match = finished(site, key := imported(site, COMEBACK)["matches"][0]["id"])
    turned = match["turning_point"]
    review = site.http.get(f"/api/matches/{key}/games/{turned['game']}").json()
    assert (turned["game"], turned["index"]) == (2, review["turning_point"])
    assert review["turning_words"] in review["story"]
    assert "on move 3, when Ann threw 3-3" in review["turning_words"]
    assert turned["words"] == review["turning_words"].replace("move 3", "move 3 of game 2")


def test_a_play_is_shown_in_the_readers_words_and_named_in_english(site):
    asked = {"id": "XGID=---A--A-----------------a-:0:0:1:63:0:0:0:0:10"}
    best = site.http.post("/api/position/advice", json=asked, headers=RUSSIAN).json()["choices"][0]
    assert (best["name"], best["words"]) == ("6/off 3/off", "6/выброс 3/выброс")
    rolls = site.http.post("/api/position/rolls", json=LAST_ROLL, headers=RUSSIAN).json()["rolls"]
    assert {"6/выброс"} <= {each["words"] for each in rolls}


def test_a_drill_hides_its_answer_judges_any_play_and_moves_on(site):
    finished(site, imported(site)["matches"][0]["id"])
    assert {person["name"] for person in site.http.get("/api/players").json()} == {"Ann", "Bo"}
    asked = 0
    while card := (pile := site.http.get("/api/drills?player=Ann").json())["card"]:
        assert "equity" not in str(pile)
        answer = {"course": card["courses"][0]} if card["courses"] else {"moves": first_moves(card)}
        assert site.http.post(f"/api/drills/{card['id']}", json={}).status_code == 422
        marked = site.http.post(f"/api/drills/{card['id']}", json=answer).json()
        assert marked["original"]["grade"] == "blunder" and marked["answer"]["made"] is not None
        asked += 1
    assert asked == pile["total"] >= 3 and pile["next_due"]
    assert site.http.get("/api/drills/deck.apkg?player=Ann").content.startswith(b"PK")
    assert len(site.http.get("/api/progress?player=Ann").json()["matches"]) == 1


def first_moves(card):
    return first_play(card | {"version": 0, "awaited": None})["moves"]


def test_an_edited_position_gives_its_ids_or_says_what_is_wrong(site):
    shown = site.http.get("/api/position", params=START).json()
    edited = {name: shown[name] for name in ("rules", "stacks", "mover", "roll", "cube")}
    assert site.http.post("/api/position", json=edited).json() == shown
    crowded = edited | {"stacks": edited["stacks"] | {"5": "w"}}
    assert "16 checkers" in site.http.post("/api/position", json=crowded).json()["error"]["message"]
    assert site.http.get("/api/position/picture.png", params=START).content[1:4] == b"PNG"


def test_a_position_is_judged_mapped_and_rolled_out(site):
    def ask(question, **body):
        return site.http.post(f"/api/position/{question}", json=body).json()

    assert ask("advice", **START)["choices"][0]["name"] == "8/5 6/5"
    cube = ask("advice", **LAST_ROLL)
    assert [(c["name"], c["equity"]) for c in cube["choices"]] == [("double", 1), ("roll", 0.5)]
    assert "but only just" in cube["why"][1] and "about 25% to win" in cube["why"][1]
    rolls = ask("rolls", **LAST_ROLL)
    assert rolls["mean"] == pytest.approx(0.5, abs=1e-4) and len(rolls["rolls"]) == 21
    assert ask("rolls", **START, after="8/5 6/5")["colour"] == "black"
    assert [line["equity"] for line in ask("rollout", **LAST_ROLL)] == pytest.approx([0.5, 1])
    lines = ask("rollout", **START, plays=["6/2", "8/5 6/5"], games=4, seed=1)
    assert {line["name"] for line in lines} == {"6/2", "8/5 6/5"}
    assert ask("rollout", **START, plays=["8/5"])["error"]["code"] == "both_dice"


def test_a_table_may_start_from_a_position(site):
    table = site.http.post("/api/tables", json={"rules": "backgammon", "start": START["id"]}).json()
    assert (table["turn"]["roll"], table["game"]["opening"]) == ([3, 1], [])
    assert table["setup"]["start"] == START["id"]


def test_a_match_that_cannot_be_analysed_says_why_and_holds_up_no_other(site, monkeypatch):
    def fail_for_ann(matches, key, *rest):
        if "Ann" in matches.load(key)[0].summary.players:
            raise StoreError("disk_full", path="games")
        return save(matches, key, *rest)

    save = MatchRepository.save_review
    monkeypatch.setattr(MatchRepository, "save_review", fail_for_ann)
    bad, good = (imported(site, SHORT.replace("Ann", n))["matches"][0]["id"] for n in ("Ann", "Cy"))
    assert finished(site, good)["reviewed"] == 2
    wait_for(lambda: site.http.get(f"/api/matches/{bad}").status_code == 507)
    monkeypatch.undo()
    wait_for(lambda: site.http.get(f"/api/matches/{bad}").json().get("is_final"))


def test_a_cube_decision_that_the_first_release_stored_gets_its_verdict():
    seen = {"plies": 3, "win": 0.8, "wins": {"1": 0.8}, "losses": {"1": 0.2}, "match_win": None}
    equities = {"no_double": 1.1, "double_take": 1.5, "double_pass": 1.0}
    stored = {"turn": 0, "colour": "white", "subject": "double", "rules": "backgammon"}
    stored |= {"has_cube": True, "xgid": LAST_ROLL["id"], "kind": "race", "made": 1, "counts": True}
    stored["choices"] = [
        seen | {"name": "roll", "equity": 1.1},
        seen | {"name": "double", "equity": 1},
    ]
    stored["doubling"] = {"action": "too good", "equities": equities}
    view = decision_view(loaded(Decision, stored), None)
    assert (view.doubling.verdict, view.grade, view.is_deep) == ("too_good_pass", "blunder", False)
