"""The screens of rollouts, for the tour of `screens.py`."""

from screens import XGID

CUBE = "XGID=-BBBC-B------------bbcb-b-:0:0:1:00:0:0:0:5:10"


def tour(tour, games):
    page, request = tour.page, tour.visitor.request
    yield tour.at("rollouts-empty", ".empty", "/rollouts")
    tour.at("position", ".choice-list", f"/position?id={XGID}&rules=backgammon")
    tour.press("roll_out")
    page.locator("dialog summary").click()
    yield tour.at("rollout-settings", "dialog select")
    page.locator("dialog select").first.select_option("36")
    page.locator("dialog select").last.select_option("5")
    tour.press("rollout.start")
    yield tour.at("rollout", "dialog .figures")
    request("POST /rollouts", body={"id": CUBE, "games": 36})
    key = request("POST /rollouts", body={"id": CUBE, "games": 46656, "seed": 2})["id"]
    request("PATCH /rollouts/{key}", key=key, body={"is_paused": True})
    yield tour.at("rollouts", ".listed + .listed .figures", "/rollouts")
    yield tour.at("rolled-out", ".rolled-out", f"/position?id={XGID}&rules=backgammon")
