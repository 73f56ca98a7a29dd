"""The cube panel, copying a decision, flipping the board, and the editor's score and checkers."""

import re

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from records import SHORT

BOARD = "-a-B--E-B-a-dDB--b-bcb----"
PASTED = """() => addEventListener("paste", (event) => {
    const data = event.clipboardData;
    window.pasted = Object.fromEntries(data.types.map((type) => [type, data.getData(type)]));
    event.stopImmediatePropagation();
}, { capture: true, once: true })"""


def shows_id(page, terms):
    expect(page.get_by_label("XGID")).to_have_value(re.compile(f":{terms}:10"))


def copied(visitor, part):
    """Press a part's button, and return what a paste then brings, by its type."""
    page, section = visitor.page, visitor.page.get_by_role("region", name=part)
    section.get_by_role("button", disabled=False).click()
    expect(section.get_by_role("status")).to_contain_text("Copied")
    page.evaluate(PASTED)
    page.keyboard.press("Control+V")
    return page.evaluate("window.pasted")


@pytest.mark.soak
def test_a_cell_opens_its_score_and_the_editor_keeps_it(visit):
    visitor = visit(f"/position?id={BOARD}:0:0:1:00:0:0:0:0:10", PHONE)
    page = visitor.page
    expect(page.locator(".cube-figures")).to_contain_text(re.compile("Backgammon.*25.0%.*0.50"))
    visitor.button("Every score").click()
    page.get_by_role("link", name="T: Double, take. White 4, Black 6, to 7.").click()
    shows_id(page, "0:0:1:00:4:6:0:7")
    page.get_by_role("combobox", name="Doubling cube").select_option("2")
    page.get_by_label("Crawford").check()
    for length in ("", "1", "", "7"):
        page.get_by_label("Match to").fill(length)
    shows_id(page, "0:0:1:00:4:6:1:7")
    page.get_by_role("combobox", name="Doubling cube").select_option("2")
    shows_id(page, "1:1:1:00:4:6:0:7")
    page.locator("[data-place='5']").tap()
    visitor.sees("it came from the tallest stack")
    expect(visitor.checkers("6")).to_have_count(4)
    expect(visitor.checkers("5")).to_have_count(1)
    page.get_by_role("combobox", name="Rules").select_option("tavla")
    expect(page.get_by_label("XGID")).to_have_value(re.compile("--rules tavla$"))
    visitor.sees("Cubeless equity")
    expect(page.locator(".judgement")).not_to_contain_text(re.compile("[Dd]ouble|Take point"))


@pytest.mark.soak
def test_a_decision_is_copied_over_plain_http(arrive):
    key = f"XGID={BOARD}:1:1:1:52:2:4:0:7:10"
    visitor = arrive(f"/position?id={key}")
    assert not visitor.page.evaluate("isSecureContext")
    visitor.button("Copy").click()
    assert copied(visitor, "XGID") == {"text/plain": key}
    text = copied(visitor, "Text for a forum")["text/plain"]
    assert re.search(r"(?s)White 2, Black 4.*to play 5-2.*\n1\. .*\n2\. ", text)
    assert visitor.request("GET /position", id=text[:1500])["xgid"] == key
    assert "data:image/png;base64," in copied(visitor, "Picture")["text/html"]


@pytest.mark.soak
def test_a_review_is_numbered_flipped_and_copied(visit):
    visitor = visit("/analyse")
    page = visitor.page
    page.locator("input[type=file]").set_input_files(
        {"name": "short.mat", "mimeType": "text/plain", "buffer": SHORT.encode()}
    )
    page.wait_for_url(re.compile("/match/"))
    visitor.go(f"/match/{page.url.rpartition('/')[2]}/1?at=0").sees("Move 1: ")
    near = page.locator(".who bdi").last
    name = near.inner_text()
    visitor.button("Menu").click()
    visitor.button("Flip the board").click()
    expect(near).not_to_have_text(name)
    visitor.button("Copy").click()
    assert "(played)" in copied(visitor, "Text for a forum")["text/plain"]
    assert "Files" in copied(visitor, "Picture")


@pytest.mark.soak
def test_the_editor_flips_the_board(visit):
    visitor = visit("/position")
    point = visitor.page.locator("[data-place='1']")
    before = point.bounding_box()["y"]
    visitor.button("Flip the board").click()
    assert point.bounding_box()["y"] < before
