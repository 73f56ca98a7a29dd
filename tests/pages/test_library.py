from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from records import SHORT, read

from triktrak.formats.corrections import with_comment
from triktrak.formats.match_files import write_record
from triktrak.rules.record import Comment


def imported(visitor, text):
    visitor.page.locator("input[type=file]").set_input_files(
        {"name": "short", "mimeType": "text/plain", "buffer": text.encode()}
    )
    visitor.page.locator(".progress:empty ~ .ratings").wait_for()
    return visitor.page.url.rpartition("/")[2]


def test_a_decision_is_noted_found_collected_and_drilled(visit):
    visitor = visit("/analyse")
    page = visitor.page
    key = imported(visitor, write_record(with_comment(read(SHORT), 1, Comment(1, "Odd.")), "sgf"))
    visitor.go(f"/match/{key}/1?at=0")
    expect(page.locator(".note")).to_have_text("Odd.")
    visitor.button("Note").click()
    page.get_by_role("textbox", name="Note").fill("<b>Make</b> the point.")
    page.get_by_label("Tags").fill("Opening")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="#opening").click()
    expect(page.locator(".results li")).to_have_count(1)
    review = visitor.request("GET /matches/{key}/games/{number}", key=key, number=1)
    assert review["comments"] == {"1": "<b>Make</b> the point."}

    visitor.button("Drill").click()
    page.get_by_label("A new collection").fill("Openings")
    page.keyboard.press("Enter")
    for place in (8, 6):
        visitor.place(place).click()
    visitor.button("Confirm").click()
    visitor.sees("8/5 6/5 is best")
    visitor.sees("<b>Make</b> the point.")
    visitor.button("Next").click()
    visitor.sees("All done")


@pytest.mark.soak
def test_any_position_is_collected_ordered_printed_and_read_back(visit):
    visitor = visit("/position?id=4HPwATDgc/ABMA&roll=65&rules=tavla")
    page = visitor.page
    visitor.button("Collect").click()
    page.get_by_label("A new collection").fill("Mine")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Mine")).to_be_checked()
    visitor.go("/position?id=4HPwATDgc/ABMA&roll=21").button("Collect").click()
    page.get_by_role("checkbox", name="Mine").click()
    expect(page.get_by_role("checkbox", name="Mine")).to_be_checked()
    visitor.button("Close").click()
    page.get_by_role("link", name="Similar").click()
    visitor.sees("No decision fits.")
    page.get_by_role("link", name="Collections").click()
    page.get_by_role("link", name="Mine 2 positions").click()
    visitor.button("Move down").click()
    order = ["1. White to play 2-1.", "2. White to play 6-5."]
    expect(page.locator(".listed strong")).to_have_text(order)
    files = SimpleNamespace()
    for name, label in (("sheet", "Sheet to print"), ("ids", "IDs and notes")):
        with page.expect_download() as download:
            visitor.button(label).click()
        setattr(files, name, download.value.path())
    (paper := visitor.new_tab().page).set_content(files.sheet.read_text("utf-8"))
    for size in ("A4", "Letter"):
        assert paper.pdf(format=size).count(b"/Type /Page\n") == 2
    paper.close()

    visitor.button("Delete").click()
    visitor.button("Delete").last.click()
    page.locator("input[type=file]").set_input_files(files.ids)
    expect(page.locator(".listed strong")).to_have_text(order)


@pytest.mark.soak
@pytest.mark.server_only
def test_a_match_that_is_gone_gives_one_message(visit, host):
    visitor = visit("/analyse")
    page, key = visitor.page, imported(visitor, SHORT)
    unfinished = host.http.get(f"/api/matches/{key}").json() | {"is_final": False}
    page.route(f"**/api/matches/{key}", lambda route: route.fulfill(json=unfinished), times=2)
    host.http.delete(f"/api/matches/{key}")
    for path in (f"/match/{key}", f"/match/{key}/1"):
        visitor.go(path)
        expect(page.get_by_role("alert")).to_contain_text("There is no such match")
        expect(page.locator(".ratings")).to_have_count(0)
        page.wait_for_timeout(1000)
        assert len(visitor.complaints) == 1 and "404" in visitor.complaints.pop()
