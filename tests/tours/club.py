"""The screens of a club, for the tour of `screens.py`."""

from harness.clubs import admit, old_spreadsheet
from harness.serving import Member

NAMES = ["Alexandra Konstantinopoulou", "Mehmet", "Ольга", "Bence", "Νίκος", "Priya", "Tom", "Ana"]


def tour(tour, link, url):
    page, visitor = tour.page, tour.visitor
    yield tour.at("club-joining", "form", f"/club/join#{link}")
    page.locator("form input").fill("Ольга")
    tour.press("club.join")
    tour.at("members", ".club-rows")
    tour.press("club.invite")
    yield tour.at("club-invitation", "dialog .qr")
    yield tour.at("club-empty", ".empty", "/club")
    olga = Member(url, secret=page.evaluate("localStorage['triktrak.secret']"))
    me, (tom, ana) = olga.get("/club")["me"]["id"], admit(olga, "Tom", "Ana")
    tour.at("results", ".empty", "/club/results")
    tour.press("club.import")
    sheet = {"name": "old.csv", "mimeType": "text/csv", "buffer": old_spreadsheet(NAMES, 160)}
    page.locator("dialog [type=file]").set_input_files(sheet)
    yield tour.at("club-import", "[role=status] strong")
    stated = {"day": "2025-11-04", "winner": tom.id, "loser": me, "length": 7}
    tom.post("/club/results", stated)
    key = olga.post("/club/results", stated | {"loser": ana.id, "rules": "tavla"})["id"]
    olga.ask("PATCH", f"/club/results/{key}", stated | {"loser": ana.id, "rules": "long-nardy"})
    olga.ask("DELETE", f"/club/results/{key - 3}")
    yield tour.at("club-ladder", ".ladder-table", "/club")
    tour.press("club.enter")
    yield tour.at("club-new-result", "dialog .sides")
    yield tour.at("club-results", ".club-rows ~ .club-rows", "/club/results")
    visitor.button(tour.words["web.club.details"]).nth(1).click()
    yield tour.at("club-result", "dialog .menu")
    yield tour.at("club-log", ".club-rows", "/club/log")
    yield tour.at("club-members", ".club-rows", "/club/members")
    yield tour.at("club-member", ".rivals ~ .club-rows", f"/club/members/{tom.id}")
    visitor.go(f"/club/members/{ana.id}").page.locator(".fold summary").click()
    tour.press("club.restore")
    yield tour.at("club-restoring", "dialog .qr")
    visitor.go(f"/club/members/{me}").page.locator(".fold summary").click()
    yield tour.at("club-own-page", ".fold .button")
