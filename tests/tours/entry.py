"""A tour of entering a match, and of a game with one's own dice."""


def tour(tour, games):
    page, keys = tour.page, tour.page.keyboard

    def draft(**terms):
        return tour.visitor.request("POST /drafts", body=terms)["id"]

    tour.at("", "form", "/enter")
    key = draft(white="Ann", black="W" * 40)
    yield tour.at("drafts", ".listed", "/enter")
    yield tour.at("entering-dice", ".dice-pad", f"/enter/{key}")
    keys.type("31\n64\n21")
    page.locator(".record li").nth(1).wait_for(state="attached")
    yield tour.at("entering-plays", ".likely")
    for name, letter in (("typed", "e"), ("resigning", "r")):
        keys.press(letter)
        yield tour.at(f"entering-{name}", "dialog")
        keys.press("Escape")
        page.locator("dialog").wait_for(state="detached")
    keys.press("d")
    yield tour.at("entering-doubled", ".answers .button")
    for each in ("t", "Home", "ArrowRight", "Delete"):
        keys.press(each)
    yield tour.at("entering-fault", ".error-message")
    tour.press("menu")
    yield tour.at("entering-menu", "dialog")
    tour.visitor.request("DELETE /drafts/{key}", key=key)

    table = tour.visitor.request("POST /tables", body={"own_dice": True})["id"]
    yield tour.at("own-opening", ".dice-pad", f"/game/{table}")
    keys.type("13")
    yield tour.at("own-throw", ".card .dice-pad")
    yield tour.at("own-dice", ".tally", f"/dice/{table}")
    tour.visitor.request("DELETE /tables/{key}", key=table)
