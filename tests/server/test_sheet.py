"""A series' score sheet, its turning point and its forced turns."""

from screens import played_out
from tables import Series

from triktrak.rules.game import Colour
from triktrak.rules.variants import RULESETS
from triktrak.series.actions import Kind


def test_the_sheet_has_each_games_result_and_the_score_after_it(server):
    series = Series(bot=None, to_points=15).resign(2).do(Kind.START).play().resign(4).do(Kind.START)
    lines = server.http.get(f"/api/tables/{(key := series.save(server.repository))}/sheet").json()
    assert [line["result"] and line["result"]["points"] for line in lines] == [2, 4, None]
    assert [sum(line["score"].values()) for line in lines] == [2, 6, 6]
    assert server.http.get(f"/api/tables/{key}/turning-point").json() is None
    [last] = server.http.get("/api/games", params={"only_last": True}).json()
    assert last["number"] == 3


def test_the_turning_point_is_the_greatest_rise_in_the_winners_chance(server, engine):
    series = played_out(Series(bot=None, to_games=1), engine)
    point = server.http.get(f"/api/tables/{series.save(server.repository)}/turning-point").json()
    game, chances = series.table.game, []
    for turn in range(len(game.plays)):  # a second way: each position one ply deep, before its roll
        win = engine.evaluate(game.before(turn).position, plies=1).win
        chances.append(win if game.mover_at(turn) is game.result.winner else 1 - win)
    rises = [after - before for before, after in zip(chances, [*chances[1:], 1], strict=True)]
    assert rises[point["turn"]] > max(rises) - 0.03
    assert abs(point["before"] - chances[point["turn"]]) < 0.02
    assert Colour(point["colour"]) is game.mover_at(point["turn"])


def test_only_a_forced_turn_has_its_steps_sent(server):
    key = Series(rules=RULESETS["fevga"], bot=None).play(12).save(server.repository)
    first, later, missing = (
        server.http.get(f"/api/tables/{key}/games/1/forced/{turn}") for turn in (0, 11, 12)
    )
    assert {step["source"] for step in first.json()["stages"][0]["steps"]} == {24}
    assert (later.json(), missing.status_code) == (None, 404)
