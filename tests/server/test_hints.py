import json

import pytest
from support import START, position

from triktrak import Position, Roll

MATCH = "XGID=-BBB--B-------------bb-bb-:0:0:1:00:1:3:0:7:10"


def test_legal_plays_come_with_their_steps_and_results(site):
    plays = site.http.get(f"/api/position/plays?id={START}&roll=3-1").json()["plays"]
    assert [play["play"] for play in plays] == [*map(str, Position.start().legal_plays(Roll(3, 1)))]
    [best] = (play for play in plays if play["play"] == "8/5 6/5")
    assert (best["id"], len(best["steps"])) == ("sGfwATDgc/ABMA", 2)


def test_a_plus_sign_in_an_id_need_not_be_escaped(site):
    key = "+AAAAID/PwAAAA"
    assert site.http.get(f"/api/position?id={key}").json()["position_id"] == key


def test_hints_and_cube_decisions_are_the_commands(site, command):
    served = site.http.get(f"/api/position/hint?id={MATCH}&roll=62&top=2&plies=1").json()["plays"]
    printed = json.loads(command("hint", MATCH, 62, "--top", 2, "--plies", 1, "--json")[1])["plays"]
    assert [{name: play[name] for name in play.keys() - {"steps"}} for play in served] == printed
    served = site.http.get(f"/api/position/cube?id={MATCH}").json()
    assert served.items() <= json.loads(command("hint", MATCH, "--json")[1]).items()


def test_a_bare_id_is_given_a_cube_unless_that_is_unwanted(site):
    path = f"/api/position/cube?id={position('5:1 2:1', '1:1').id}"
    assert site.http.get(path).json()["cube"]["action"] == "double, take"
    assert site.http.get(f"{path}&cube=false").json()["cube"]["double_take"] is None


@pytest.mark.parametrize(
    ("query", "code"),
    [
        (f"hint?id={START}", "no_roll_given"),
        (f"plays?id={START}&roll=71", "bad_roll"),
        (f"hint?id={START}&roll=31&plies=4", "malformed"),
        ("cube?id=nonsense", "bad_id"),
        (f"cube?id={START}&rules=chess", "unknown_rules"),
    ],
)
def test_bad_questions_are_named(site, query, code):
    answer = site.http.get(f"/api/position/{query}")
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, code)


def test_a_match_that_is_sent_as_a_form_is_refused_with_the_remedy(site):
    answer = site.http.post("/api/matches", files={"file": b"1 point match"})
    assert (answer.status_code, "--data-binary" in answer.text) == (415, True)


def test_deep_hints_and_cube_decisions_are_the_commands(site, command):
    race = position("8:2 6:4 5:3 4:3", "7:2 6:4 5:4 4:3").id
    asked = {"id": race, "deep": True}
    [served] = site.http.get("/api/position/hint", params=asked | {"roll": 65, "top": 1}).json()[
        "plays"
    ]
    printed = json.loads(command("hint", race, 65, "--deep", "--json")[1])["plays"][0]
    assert served["games"] > 0
    assert printed.items() <= served.items()
    served = site.http.get("/api/position/cube", params=asked).json()["cube"]
    assert served == json.loads(command("hint", race, "--deep", "--json")[1])["cube"]
