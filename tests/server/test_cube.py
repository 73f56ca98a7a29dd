from tables import Series

from triktrak import Cube
from triktrak.rules.variants import BACKGAMMON


class Sitter:
    """At a table where Black, a person too, may roll or double."""

    def __init__(self, site, **terms):
        series = Series(rules=BACKGAMMON, bot=None, cube=Cube(), **terms).play()
        self._http, self._path = site.http, f"/api/tables/{series.save(site.repository)}"

    @property
    def table(self):
        return self._http.get(self._path).json()

    def post(self, route, **details):
        table = self.table
        sender = {"version": table["version"], "colour": table["awaited"]}
        return self._http.post(f"{self._path}/{route}", json=sender | details)


def test_a_new_table_has_the_cube_by_its_rules_or_by_wish(site):
    def has_cube(**wish):
        return site.http.post("/api/tables", json=wish).json()["setup"]["cube"]

    wishes = [{}, {"cube": True}, {"rules": "backgammon"}, {"rules": "backgammon", "cube": False}]
    assert [has_cube(**wish) for wish in wishes] == [False, True, True, False]
    assert site.http.post("/api/tables", json={"jacoby": True, "to_points": 5}).is_client_error


def test_nothing_gives_the_dice_away_before_the_roll(site):
    sitter = Sitter(site)
    assert (sitter.table["turn"], sitter.table["cube_choices"]) == (None, ["roll", "double"])
    for route, details in (
        ("hint", {}),
        ("check", {"moves": []}),
        ("actions", {"kind": "play", "moves": []}),
    ):
        refusal = sitter.post(route, **details)
        assert (refusal.status_code, "roll_first" in refusal.text) == (409, True)
    assert sitter.post("actions", kind="roll").json()["turn"]["colour"] == "black"
    assert sitter.post("cube-hint").status_code == 409


def test_a_double_and_its_answers(site):
    sitter = Sitter(site, to_points=5)
    assert sitter.post("actions", kind="double").json()["awaited"] == "white"
    advice = sitter.post("cube-hint").json()["advice"]
    assert [course["kind"] for course in advice["courses"]] == ["take", "pass"]
    assert 0.4 < advice["match_win"] < 0.6
    table = sitter.post("actions", kind="take").json()
    assert table["game"]["calls"][-1]["cube"] == {"value": 2, "owner": "white"}
    assert (table["due"], table["possible_points"]) == ("play", [2, 4, 6])


def test_the_tutor_stops_only_a_blunder_with_the_cube(site):
    sitter = Sitter(site)
    assert sitter.post("cube-check", kind="roll").json()["advice"] is None
    assert sitter.table["game"]["helps"] == []
    assert sitter.post("cube-check", kind="double").json()["advice"]["action"] == "no double"
    assert sitter.table["game"]["helps"] == ["tutor"]
