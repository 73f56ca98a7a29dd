import pytest
from harness.serving import ServerProcess, wait_for

from triktrak import Position, Roll, Trials
from triktrak.rules.variants import BACKGAMMON

START = {"id": "4HPwATDgc/ABMA", "roll": "31", "cube": False}


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"games": 10**6}, {"plies": 3}, {"turns": 0}, {"plays": ["8/5"]}]
)
def test_settings_out_of_range_are_refused(server, wrong):
    answer = server.http.post("/api/rollouts", json=START | {"plays": ["24/20"]} | wrong)
    assert (answer.status_code, server.http.get("/api/rollouts").json()) == (422, [])


@pytest.mark.soak
def test_a_killed_server_goes_on_to_the_same_figures(engine):
    def first(server):
        return server.http.get("/api/rollouts").json()[0]

    with ServerProcess("serve", "--port", 0) as server:
        server.http.post("/api/rollouts", json=START | {"plays": ["24/20"], "games": 360})
        done = wait_for(lambda: first(server)["done"])
        server.kill()
    with ServerProcess("serve", "--port", 0) as server:
        assert done <= first(server)["done"] < 360
        wait_for(lambda: first(server)["state"] == "finished", pause=0.3)
        [row] = first(server)["rows"]
    play = (start := Position.start(BACKGAMMON)).parse_play("24/20", Roll(3, 1))
    [whole] = engine.rollout_plays(start, [play], Trials(360, seed=1))
    assert (row["equity"], row["stderr"]) == pytest.approx((whole.equity, whole.stderr), abs=1e-6)
