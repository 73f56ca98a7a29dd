"""The other games on the board."""

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from tables import Series

from triktrak.rules.variants import RULESETS
from triktrak.series.actions import Kind


@pytest.mark.soak
def test_a_newcomer_finds_long_nardy_and_its_first_rule(visit):
    visitor = visit("/", PHONE)
    visitor.choose("long-nardy")
    visitor.sees("Only one a turn may leave the head")
    visitor.check_screen()
    visitor.page.get_by_role("link", name="Learn the rules").click()
    visitor.place("24").click()
    visitor.place("24").click()
    visitor.sees("Only one checker may leave the head in a turn.")
    expect(visitor.checkers("12", "black")).to_have_count(15)
    expect(visitor.page.locator("[data-place='white-bar']")).to_have_count(0)
    trays = [visitor.middle(f"{colour}-off") for colour in ("white", "black")]
    assert all(abs(trays[0][axis] - trays[1][axis]) > 150 for axis in "xy")
    visitor.check_screen()


def test_house_rules_reach_the_table(visit, host):
    visitor = visit("/")
    visitor.choose("tavla", A_win_counts="always-1")
    visitor.button("Play tavla").click()
    visitor.sees("Tavla (always 1), one game")
    assert host.repository.games()[0].setup.rules.name == "tavla+always-1"
    expect(visitor.page.locator(".ladder")).to_have_count(0)


@pytest.mark.soak
def test_the_board_changes_with_each_game_of_tavli(visit, host):
    series = Series(rules=RULESETS["tavli"], bot=None, to_points=5).resign(1).do(Kind.START)
    visitor = visit(f"/game/{series.resign(1).save(host.repository)}", PHONE)
    expect(visitor.checkers("1", "black")).to_have_count(15)
    visitor.button("Next game").click()
    visitor.sees("Fevga")
    visitor.hears("Fevga. Both sides go the same way")
    expect(visitor.checkers("12", "black")).to_have_count(14)  # its first play was forced
    visitor.check_screen()


@pytest.mark.soak
def test_a_pin_is_set_up_in_the_editor_and_kept_in_its_link(visit):
    visitor = visit("/position")
    visitor.page.get_by_role("combobox", name="Rules").select_option("plakoto")
    expect(visitor.checkers("24")).to_have_count(15)
    for brush, place in (("Remove", "24"), ("Remove", "1"), ("Black", "7"), ("White", "7")):
        visitor.button(brush).click()
        visitor.page.locator(f"[data-place='{place}']").click()
    visitor.page.wait_for_url("**.q18*")
    visitor.page.reload()
    expect(
        visitor.page.get_by_label("Point 7: 1 white and 1 black (Black is pinned)")
    ).to_be_visible()


def test_with_no_bar_the_last_play_is_told_by_the_numbers_on_the_frame(visit, host):
    series = Series(rules=RULESETS["plakoto"]).play(2)
    visitor = visit(f"/game/{series.save(host.repository)}", PHONE)
    visitor.sees("Black played")
    assert ": 1→" in visitor.page.locator(".earlier").inner_text()
