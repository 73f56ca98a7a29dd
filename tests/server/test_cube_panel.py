"""The cube panel's routes, a position as text and as a picture, and the editor's checks."""

import json

import pytest

from triktrak.formats.match_files import read_records
from triktrak.render.picture import draw_svg
from triktrak.render.strokes import stroked
from triktrak.rules.situation import Situation
from triktrak.rules.variants import RULESETS

BOARD = "XGID=-a-B--E-B-a-dDB--b-bcb----"
MONEY = f"{BOARD}:0:0:1:00:0:0:0:0:10"


def grid(site, key, **query):
    return site.http.get("/api/position/cube/scores", params={"id": key, **query}).json()


@pytest.mark.parametrize(
    ("key", "rules", "length"),
    [
        (MONEY, "backgammon", 3),
        pytest.param(MONEY, "backgammon", 7, marks=pytest.mark.soak),
        pytest.param(f"{BOARD}:1:-1:-1:00:2:4:0:7:10", "triktrak", 7, marks=pytest.mark.soak),
        pytest.param(f"{BOARD}:0:0:1:D:0:0:3:0:10", "portes", 5, marks=pytest.mark.soak),
    ],
)
def test_each_cell_agrees_with_hint_at_that_score(site, command, key, rules, length):
    found = grid(site, key, rules=rules, cube=True, length=length)
    cells = [cell for row in found["rows"] for cell in row]
    every = [[mine, theirs] for mine in range(2, length + 1) for theirs in range(1, length + 1)]
    assert [cell["needs"] for cell in cells] == every
    assert len({cell["action"] for cell in cells}) > 1
    for cell in cells:
        score = "-".join(str(length - need) for need in cell["needs"])
        options = "--rules", rules, "--cube", "--score", score, "--length", length, "--json"
        printed = json.loads(command("hint", key, *options)[1])
        opened = Situation.read(cell["xgid"], rules, True).stakes.match
        assert list(opened.score) == printed["stakes"]["match"]["score"]
        if printed["cube"]["double_take"] is None:
            assert cell["action"] is None
        else:
            assert ({"action": cell["action"]} | cell["equities"]).items() < printed["cube"].items()


def test_a_grid_needs_a_cube_that_the_mover_may_turn(site):
    assert grid(site, f"{BOARD}:1:-1:1:00:0:0:0:0:10")["error"]["code"] == "their_cube"
    assert "error" in grid(site, MONEY, length=26)
    owned = grid(site, f"{BOARD}:1:1:1:00:0:0:0:0:10", length=3)["rows"]
    assert [{cell["action"] is None for cell in row} for row in owned] == [{True}, {False}]


def test_the_figures_follow_an_earlier_search_or_make_their_own(site):
    def figures(**more):
        return site.http.post("/api/position/cube/figures", json={"id": MONEY, **more}).json()

    found = figures(judged={"wins": {1: 0.75}, "losses": {1: 0.25}, "double_take": 1})
    assert (found["take_point"], found["dead_take_point"]) == pytest.approx((0.25, 0.25))
    assert found["sides"]["black"]["cubeless"] == -0.5
    assert figures(judged={"wins": {}, "losses": {9: 1}, "double_take": 0})["take_point"] >= 0
    cube = site.http.get("/api/position/cube", params={"id": MONEY}).json()
    assert figures()["sides"]["white"]["wins"] == cube["wins"]
    assert figures(cube=False)["take_point"] is None


@pytest.mark.parametrize("name", RULESETS)
def test_a_position_as_text_is_read_back(site, command, name):
    text = command("convert", "start", "txt", "--rules", name)[1]
    [record] = read_records(text.encode())
    assert record.games[0].situation(0).rules == RULESETS[name].of_game(1)
    assert site.http.get("/api/position/text", params={"id": text}).json()["text"] == text


def test_a_picture_shows_the_score_the_cube_and_the_dice():
    def glyphs(text):
        return stroked(text, 0, 0, 1, "").split('"')[1] + '"'

    def drawn(terms):
        return draw_svg(Situation.read(f"{BOARD}:{terms}:10", "backgammon"))

    picture = drawn("5:1:1:52:2:4:0:200")
    assert all(glyphs(text) in picture for text in ("2/200", "4/200", "32"))
    assert picture.count('r="3.3"') == 5 + 2
    assert glyphs("CRAWFORD") in drawn("0:0:1:52:6:4:1:7")
    assert glyphs("POST-CRAWFORD") in drawn("0:0:1:52:6:4:0:7")
    assert glyphs("JACOBY") in drawn("0:0:1:52:0:0:1:0")


def test_the_crawford_game_has_no_turned_cube(site):
    read = site.http.get("/api/position", params={"id": f"{BOARD}:0:0:1:00:6:4:1:7:10"}).json()
    edited = {name: read[name] for name in ("rules", "stacks", "mover", "cube", "match")}
    assert site.http.post("/api/position", json=edited).json()["xgid"] == read["xgid"]
    edited["cube"] = {"value": 2, "owner": "white"}
    assert site.http.post("/api/position", json=edited).json()["error"]["code"] == "crawford_cube"
