"""A tour of notes, the search and collections."""

from records import SHORT


def tour(tour, games):
    visitor, page = tour.visitor, tour.page
    yield tour.at("collections-empty", ".empty", "/collections")
    visitor.go("/analyse").page.locator(".drop-zone input").set_input_files(
        {"name": "short.mat", "mimeType": "text/plain", "buffer": SHORT.encode()}
    )
    page.locator(".progress:empty ~ .ratings").wait_for()
    tour.at("review", ".notes", f"/match/{page.url.rpartition('/')[2]}/1?at=0")
    tour.press("note")
    page.locator("dialog textarea").fill("The five point comes first.")
    page.locator("dialog input").fill("opening, five point")
    yield "note"
    tour.press("heading.save")
    yield tour.at("review-with-a-note", ".note .badge")
    yield tour.at("find", ".results .board", "/find?min_cost=0.08")
    page.locator(".fold summary").first.click()
    page.locator(".fold summary").last.click()
    for place in (6, 6):
        page.locator(f".pattern [data-place='{place}']").click()
    page.wait_for_url(lambda url: "own=6%3A2" in url)
    yield tour.at("find-by-pattern", ".results .board")
    tour.press("collect")
    page.locator("dialog input").fill("Opening blunders")
    yield "collect"
    tour.press("heading.save")
    yield tour.at("collection", ".collection .listed")
    yield tour.at("collections", ".listed", "/collections")
