import re

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from records import SHORT
from screens import XGID


def begin(visitor, games):
    visitor.button("Roll it out").click()
    visitor.page.locator("dialog summary").click()
    visitor.page.locator("dialog select").first.select_option(games)
    visitor.page.locator("dialog select").last.select_option("5")
    visitor.button("Start a rollout").click()


@pytest.mark.soak
def test_a_rollout_judges_a_review_until_it_is_deleted(visit):
    visitor = visit("/analyse", PHONE)
    page, file = visitor.page, {"name": "a.mat", "mimeType": "text/plain", "buffer": SHORT.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("link", name="Move 1: Ann, 3-1").first.click()
    begin(visitor, "36")
    expect(page.locator("dialog")).to_contain_text(re.compile(r"8/5 6/5[+−-]\d\.\d+± 0"))
    visitor.button("Extend to 72").click()
    visitor.sees("Games for each choice: 72.")
    visitor.button("Close").click()
    expect(page.locator(".rolled-out")).to_contain_text("72")
    visitor.button("Roll it out").click()
    page.get_by_role("link", name="All rollouts").click()
    visitor.button("Delete").click()
    visitor.sees("Its verdict goes with it.")
    visitor.check_screen()
    visitor.button("Delete").click()
    visitor.sees("No rollouts yet.")
    page.go_back()
    visitor.sees("6/2 is a blunder")
    expect(page.locator(".rolled-out")).to_have_count(0)


@pytest.mark.soak
def test_the_editor_follows_a_rollout_that_is_paused_and_ends_unwatched(visit):
    visitor = visit(f"/position?id={XGID}&rules=backgammon")
    begin(visitor, "648")
    visitor.button("Pause").click()
    visitor.sees("Paused.")
    visitor.page.reload()
    visitor.sees("Paused.")
    visitor.button("Roll it out").click()
    visitor.button("Continue").click()
    visitor.button("Close").click()
    expect(visitor.page.locator(".rolled-out")).to_contain_text("648", timeout=60_000)
