"""The first page, the history, the lessons and the settings."""

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from tables import Series

from triktrak.language import catalogue
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.actions import Kind
from triktrak.service.lessons import BASICS


@pytest.mark.soak
def test_the_lessons_can_be_done_from_first_to_last(visit):
    visitor = visit("/", PHONE)
    visitor.page.get_by_role("link", name="Learn the rules").click()
    for lesson, exercises in BASICS.items():
        for number, exercise in enumerate(exercises, 1):
            visitor.sees(f"{catalogue()[f'lesson.{lesson}']}, {number} of {len(exercises)}")
            for step in exercise.right_plays[0].steps:
                ends = ({0: "white-off", 25: "white-bar"}.get(end, end) for end in step[:2])
                visitor.drag(*ends)
            visitor.button("Next").click()
    expect(visitor.page.locator(".number.done")).to_have_count(len(BASICS))
    visitor.page.get_by_text("Glossary").click()
    expect(visitor.page.get_by_text("A roll that hits a blot.")).to_be_visible()
    visitor.check_screen()
    visitor.button("Play the easiest bot, with the tutor").click()
    visitor.sees("Bot: beginner")


@pytest.mark.site_sample
def test_a_wrong_answer_is_tried_again_and_the_ladder_follows_each_step(visit):
    visitor = visit("/learn/blocks")
    visitor.place(13).click()
    visitor.place(24).click()
    visitor.sees("not what was asked")
    visitor.button("Try again").click()
    expect(visitor.checkers(13)).to_have_count(5)

    ladder = visitor.go("/learn/ladder").page.locator(".strip.near")
    expect(ladder.locator(".now")).to_have_text("8")
    expect(ladder).to_contain_text("To lose only 4: enter from the bar")
    visitor.place("white-bar").click()
    expect(ladder.locator(".now")).to_have_text("4")
    expect(ladder).to_contain_text("To lose only 2: bring 4 home")


@pytest.mark.soak
def test_settings_change_the_board_and_are_remembered(visit, host):
    visitor = visit(f"/game/{Series().save(host.repository)}")
    page = visitor.page
    expect(page.locator(".labels")).to_contain_text("XII")
    assert visitor.middle(1)["x"] > visitor.middle(12)["x"]
    visitor.button("Menu").click()
    visitor.button("Settings").click()
    page.get_by_label("Point numbers").select_option("points")
    page.get_by_label("Direction of play").select_option("clockwise")
    page.get_by_label("Show pip counts").uncheck()
    page.get_by_label("Language").select_option("ru")
    visitor.sees("Настройки")
    page.reload()
    visitor.sees("Ваш бросок: 2-1")
    expect(page.locator(".labels")).to_contain_text("24")
    expect(page.locator(".pips")).to_have_count(0)
    assert visitor.middle(1)["x"] < visitor.middle(12)["x"]


def test_settings_that_make_no_sense_are_ignored(visit):
    nonsense = {"theme": 7, "language": "xx", "lessonsDone": {}, "newGame": {"rules": "chess"}}
    visit("/", settings=nonsense).sees("Play triktrak")


def test_a_game_that_is_not_there_says_so(visit):
    visit("/game/nothing").sees("There is no such game")


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("language", "game"),
    [("hu", "triktrak"), ("ru", "long-nardy"), ("tr", "tavla"), ("el", "tavli")],
)
def test_the_first_page_is_light_and_one_tap_starts_the_languages_game(visit, host, language, game):
    visitor = visit("/", PHONE, locale=language)
    assert 100_000 < visitor.first_page_bytes() < 200_000
    visitor.button(catalogue(language)[f"web.play.{game}"]).tap()
    visitor.page.wait_for_url("**/game/*")
    assert host.repository.games()[0].setup.rules.name == game


@pytest.mark.soak
def test_a_lesson_keeps_its_place_and_its_tick_through_a_reload(visit):
    visitor = visit("/learn/moving", PHONE)
    for source, target in ((13, 9), (13, 10)):
        visitor.drag(source, target)
    visitor.button("Next").click()
    visitor.page.reload()
    visitor.sees("Moving, 2 of 2")
    visitor.drag(24, 13)
    visitor.sees("It touched down")
    visitor.go("/learn").page.reload()
    expect(visitor.page.locator("li:has(.done) strong")).to_have_text(["Moving"])


def test_the_history_has_a_row_for_each_match_and_filters(visit, host):
    for _ in range(3):
        Series(to_games=1).play().resign(1).save(host.repository)
    Series(rules=BACKGAMMON, bot="expert", to_points=5).resign(1).do(Kind.START).save(
        host.repository
    )
    page = visit("/history").page
    rows = page.locator("section", has=page.get_by_role("heading", name="Today")).locator(".listed")
    expect(rows).to_have_count(4)
    for label, value, count in (
        ("Result", "won", 3),
        ("Opponent", "expert", 0),
        ("Result", "open", 1),
        ("Game", "triktrak", 0),
    ):
        page.get_by_role("combobox", name=label).select_option(value)
        expect(rows).to_have_count(count)
    expect(page.get_by_role("status")).to_have_text("No game fits these filters.")
