"""A tour of the cube panel, its grid of scores and the dialog for copying."""

XGID = "-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:2:4:0:7:10"


def tour(tour, games):
    path = f"/position?id={XGID}&rules=triktrak&cube=1"
    yield tour.at("cube-panel", ".cube-figures table", path)
    tour.press("grid.title")
    yield tour.at("every-score", ".scores")
    tour.press("close", "live.copy")
    yield tour.at("copy", ".copies img")
    tour.visitor.go(f"/game/{games['doubled']}").page.locator(".card.doubled").wait_for()
    tour.press("hint", "panel.details")
    yield tour.at("cube-panel-in-a-game", ".scores")
