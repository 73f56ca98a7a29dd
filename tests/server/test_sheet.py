"""A series' score sheet, its turning point and its forced turns."""

from screens import played_out
from tables import Series

from triktrak.analysis.passes import review_game
from triktrak.analysis.swings import turning_point
from triktrak.rules.variants import RULESETS
from triktrak.series.actions import Kind
from triktrak.series.records import record_of


def test_the_sheet_has_each_games_result_and_the_score_after_it(server):
    series = Series(bot=None, to_points=15).resign(2).do(Kind.START).play().resign(4).do(Kind.START)
    lines = server.http.get(f"/api/tables/{(key := series.save(server.repository))}/sheet").json()
    assert [line["result"] and line["result"]["points"] for line in lines] == [2, 4, None]
    assert [sum(line["score"].values()) for line in lines] == [2, 6, 6]
    assert server.http.get(f"/api/tables/{key}/turning-point").json() is None
    [last] = server.http.get("/api/games", params={"only_last": True}).json()
    assert last["number"] == 3


def test_the_result_and_a_review_find_the_turning_point_by_one_rule(server, engine):
    found = []
    for seed in range(1, 5):
        series = played_out(Series(seed, bot=None, to_games=1), engine)
        path = f"/api/tables/{series.save(server.repository)}/turning-point"
        [game] = record_of(series.table).games
        swing = turning_point(review_game(engine, game, plies=0), game.result.winner)
        point = server.http.get(path).json()
        assert (point and (point["turn"], point["colour"], point["before"], point["after"])) == (
            swing and (swing.decision.turn, swing.decision.colour.value, swing.before, swing.after)
        )
        found.append(point)
    assert any(found)


def test_only_a_forced_turn_has_its_steps_sent(server):
    key = Series(rules=RULESETS["fevga"], bot=None).play(12).save(server.repository)
    first, later, missing = (
        server.http.get(f"/api/tables/{key}/games/1/forced/{turn}") for turn in (0, 11, 12)
    )
    assert {step["source"] for step in first.json()["stages"][0]["steps"]} == {24}
    assert (later.json(), missing.status_code) == (None, 404)
