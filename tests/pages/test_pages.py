"""Every screen, in each language, theme and size; the lessons; and the settings."""

import pytest
from harness.browsing import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from playwright.sync_api import expect
from tables import Series

from triktrak.language import catalogue
from triktrak.service.lessons import BASICS


@pytest.mark.parametrize(
    ("locale", "size", "theme"),
    [
        ("ru-RU", PHONE, "dark"),
        ("hu-HU", PHONE_ON_ITS_SIDE, "light"),
        pytest.param("en-US", DESKTOP, "dark", marks=pytest.mark.soak),
    ],
)
def test_every_screen_is_sound_in_the_browsers_language(visit, host, locale, size, theme):
    words = catalogue(locale[:2])
    key = Series(name="W" * 40, to_points=15).save(host.repository)
    visitor = visit("/", size, {"tutor": True}, locale=locale, color_scheme=theme)

    def press(*codes):
        for code in codes:
            visitor.button(words[f"web.{code}"]).click()

    def check(selector):
        visitor.page.locator(selector).first.wait_for()
        visitor.check_screen()

    check(".listed")
    assert visitor.page.locator("html").get_attribute("lang") == locale[:2]
    for path, selector in (
        ("/history", ".listed"),
        ("/learn", ".lessons"),
        ("/learn/ladder", ".place"),
    ):
        visitor.go(path)
        check(selector)
    visitor.go(f"/game/{key}")
    for place in (6, 8):
        visitor.place(place).click()
    for codes, selector in (
        (["confirm"], ".card.warning"),
        (["show_best"], ".card.hint"),
        (["close", "menu"], ".menu"),
        (["settings"], "dialog select"),
        (["close", "menu", "how_to_play"], "dialog li"),
        (["close", "menu", "resign"], ".stakes"),
    ):
        press(*codes)
        check(selector)
    visitor.page.locator(".stakes input").last.check()
    visitor.button(visitor.page.locator("dialog .primary").inner_text()).click()
    check(".card.result")
    visitor.go(f"/game/{key}/1")
    check(".checker")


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
def test_the_first_page_weighs_under_200_kb(visit):
    visitor = visit("/")
    visitor.sees("Play triktrak")
    sizes = visitor.page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 200_000
