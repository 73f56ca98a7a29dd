import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from records import SHORT


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name)


def test_a_newcomer_trains_an_opening(visit):
    visitor = visit("/drill", PHONE)
    visitor.page.get_by_label("Rules").select_option("backgammon")
    link(visitor, "Opening plays").click()
    visitor.sees("White to play 3-1.")
    for place in (8, 6):
        visitor.place(place).tap()
    visitor.button("Confirm").click()
    visitor.sees("Right. 8/5 6/5 is best.")
    visitor.page.keyboard.press("Enter")
    visitor.sees("White to play 4-2.")
    visitor.page.go_back()
    visitor.sees("New: 4 · Seen: 1 of 15")


@pytest.mark.soak
@pytest.mark.server_only
@pytest.mark.parametrize("tab", ["Progress", "Drill"])
@pytest.mark.parametrize("count", [1, 2])
def test_the_page_follows_an_import_and_guesses_again(visit, tab, count):
    visitor, held = visit("/analyse"), []
    page = visitor.page
    texts = [SHORT, SHORT.replace("Ann", "Cy ")][:count]
    page.route("**/api/matches?name=*", lambda route: held.append(route))
    page.locator("input[type=file]").set_input_files(
        [{"name": "match", "mimeType": "text/plain", "buffer": each.encode()} for each in texts]
    )
    link(visitor, tab).click()
    for left, guess in zip(range(count, 0, -1), ("Ann", "Bo"), strict=False):
        visitor.sees(f"Files left: {left}.")
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()
        expect(page.locator(".who-is-me summary")).to_contain_text(guess)
    expect(page.locator(".work")).to_have_count(0, timeout=60_000)
    if tab == "Drill":
        total = visitor.request("GET /drills", player=[guess])["total"]
        visitor.sees(f"Due now: {total} of {total}.")
        return
    expect(page.locator(".chart circle")).to_have_count(count)
    visitor.sees("Wrong passes")
