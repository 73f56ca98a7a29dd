"""The cube on the board."""

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from tables import Series

from triktrak import Cube
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.actions import Kind


def black_may_double(host, **terms):
    series = Series(rules=BACKGAMMON, bot=None, **({"cube": Cube()} | terms)).play()
    return f"/game/{series.save(host.repository)}"


def test_a_double_is_offered_beavered_and_taken(visit, host):
    visitor = visit(black_may_double(host, cube=Cube(beavers=True)), PHONE)
    visitor.sees("Black to roll, or double")
    visitor.check_screen()
    visitor.button("Double").click()
    visitor.sees("Take, and play on for 2; or pass, and lose 1 point.")
    visitor.check_screen()
    visitor.button("Hint").click()
    visitor.sees("Chance to win")
    visitor.check_screen()
    for name in ("Close", "Beaver", "Take"):
        visitor.button(name).click()
    visitor.sees("Black takes. The cube is at 4.")
    expect(visitor.page.locator(".cube")).to_have_text("4")


@pytest.mark.soak
def test_hints_for_the_cube_and_for_a_play_can_be_deepened(visit, host):
    visitor = visit(black_may_double(host), PHONE)
    for closing in ("Roll", "Make this play"):
        visitor.button("Hint").click()
        visitor.sees("Chance to win")
        visitor.check_screen()
        visitor.button("Deeper").click()
        visitor.sees("Judged by short rollouts.")
        visitor.button(closing).click()


def test_the_cubes_owner_redoubles(visit, host):
    series = Series(rules=BACKGAMMON, bot=None, cube=Cube()).play()
    visitor = visit(f"/game/{series.do(Kind.DOUBLE).do(Kind.TAKE).play().save(host.repository)}")
    visitor.button("Redouble").click()
    visitor.sees("White redoubles to 4.")
    expect(visitor.page.locator(".ladder")).to_have_count(0)


def test_a_beaver_of_a_beaver_is_called_a_raccoon(visit, host):
    visitor = visit(black_may_double(host, cube=Cube(beavers=True)))
    for name in ("Double", "Beaver", "Raccoon"):
        visitor.button(name).click()
    visitor.sees("Black answers with a raccoon, and doubles again, to 8.")
    expect(visitor.page.locator(".cube")).to_have_text("8")
    expect(visitor.page.locator(".record li").last).to_have_text("×8Raccoon")


def test_the_ladder_follows_the_jacoby_rule_and_the_cube(visit, host):
    series = Series(bot=None, cube=Cube(jacoby=True)).play()
    visitor = visit(f"/game/{series.save(host.repository)}")
    ladder = visitor.page.locator(".strip.near .ladder")
    visitor.sees("Jacoby rule")
    expect(ladder.locator(".now")).to_have_text("1")
    for name in ("Double", "Take"):
        visitor.button(name).click()
    expect(ladder.locator("span")).to_have_text(["2", "4", "8", "16"])
    expect(ladder.locator(".now")).to_have_text("8")


def test_a_double_by_key_is_passed_and_the_crawford_game_follows(visit, host):
    visitor = visit(black_may_double(host, to_points=2))
    visitor.place(6).press("d")
    visitor.hears("Black doubles to 2.")
    visitor.button("Pass").click()
    visitor.sees("White passed the double")
    visitor.button("Next game").click()
    visitor.hears("The Crawford game")
    expect(visitor.page.locator(".cube")).to_have_count(0)


def test_the_tutor_objects_to_an_early_double_and_the_dice_roll_at_a_tap(visit, host):
    visitor = visit(black_may_double(host), PHONE, settings={"tutor": True})
    visitor.button("Double").click()
    visitor.sees("There is a much better choice")
    visitor.check_screen()
    visitor.button("Close").click()
    visitor.button("Roll the dice").tap()
    visitor.sees("Black to play")


def test_the_first_page_offers_the_cube_as_the_rules_do(visit):
    page = (visitor := visit("/")).page
    expect(page.get_by_label("Doubling cube")).to_have_value("none")
    visitor.choose("backgammon")
    expect(page.get_by_label("Doubling cube")).to_have_value("plain")
    page.get_by_role("button", name="Play backgammon").click()
    expect(page.locator(".cube")).to_have_text("64")


def test_a_replay_ends_with_the_double_that_was_passed(visit, host):
    series = Series(rules=BACKGAMMON, bot=None, cube=Cube()).play().do(Kind.DOUBLE).do(Kind.PASS)
    visitor = visit(f"/game/{series.save(host.repository)}/1", PHONE)
    visitor.button("Next").click()
    expect(visitor.page.locator(".messages")).not_to_contain_text("won")
    visitor.button("Next").click()
    visitor.sees("Black doubles to 2. White passes.Black won 1 point.")
    expect(visitor.page.locator(".cube.offered")).to_have_text("2")
    expect(visitor.page.get_by_role("slider", name="Move 1 of 1")).to_be_visible()
