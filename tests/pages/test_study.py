import re

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from records import SHORT, read
from tables import Series

from triktrak import analyse, read_matches

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
DROP = """([type, files, text]) => {
    const data = new DataTransfer();
    for (const [name, content] of Object.entries(files)) data.items.add(new File([content], name));
    if (text) data.setData("text", text);
    const event = type === "drop" ? new DragEvent(type, {dataTransfer: data, bubbles: true})
        : new ClipboardEvent(type, {clipboardData: data, bubbles: true});
    document.body.dispatchEvent(event);
}"""


def give(visitor, files=(), text=None):
    visitor.page.locator("h1").wait_for()
    visitor.page.evaluate(DROP, ["paste" if text else "drop", dict(files), text])


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name)


def test_a_dropped_match_is_reviewed_and_played_on(visit):
    visitor = visit("/")
    page = visitor.page
    give(visitor, {"short.mat": SHORT.replace("Ann", "<b>Ann")})
    visitor.sees("<b>Ann – Bo")
    visitor.sees("The worst mistakes")
    expect(page.locator("progress")).to_have_count(0)
    visitor.check_screen()
    with page.expect_download() as download:
        visitor.button(".sgf").click()
    assert read(download.value.path().read_bytes()).games == read(SHORT).games

    link(visitor, "Game 1, at 0–0").click()
    expect(page.locator(".lead")).to_contain_text("<b>Ann won")
    expect(page.locator(".moments li")).to_have_count(3)
    link(visitor, "Move 1: <b>Ann, 3-1").click()
    page.locator(".choice-list").wait_for()
    visitor.sees("6/2 is a blunder")
    visitor.sees("Make the 5 point")
    expect(page.locator(".arrow")).to_have_count(2)
    visitor.check_screen()
    visitor.button("Next mistake").click()
    visitor.sees("13/6 is a blunder")
    graph = page.locator(".graph input")
    graph.click(position={"x": graph.bounding_box()["width"] - 2, "y": 20})
    visitor.sees("This is a")
    graph.press("Home")

    visitor.button("36 rolls").click()
    expect(page.locator(".roll-map button")).to_have_count(36)
    visitor.sees("Green is above the mean")
    visitor.check_screen()
    visitor.button("Close").click()
    visitor.button("Play on from here").click()
    visitor.sees("Your roll: 3-1")


def test_several_files_are_listed_with_those_that_failed(visit):
    visitor = visit("/analyse", PHONE)
    give(visitor, {"a.mat": SHORT, "b.txt": SHORT, "empty.sgf": ""})
    visitor.sees("Matches added: 1. Stored already: 1.")
    visitor.sees("empty.sgf: The file is empty.")
    expect(visitor.page.locator(".listed")).to_contain_text(re.compile(r"PR \d"))
    visitor.check_screen()


@pytest.mark.soak
def test_a_finished_game_is_one_click_from_its_review(visit, host):
    key = Series(to_games=1).play(6).resign(1).save(host.repository)
    visitor = visit(f"/game/{key}", PHONE)
    visitor.check_screen()
    visitor.button("Analyse").click()
    link(visitor, "Move by move").click()
    visitor.sees("You, 2-1")
    visitor.button("Next").click()
    visitor.sees("Bot: casual, ")


@pytest.mark.soak
def test_a_pasted_id_opens_the_editor_whose_link_follows_each_change(visit):
    visitor = visit("/history", PHONE)
    page = visitor.page
    give(visitor, text=XGID)
    visitor.sees("Best: 8/5 6/5.")
    visitor.check_screen()
    visitor.button("Remove").click()
    page.locator("[data-place='13']").tap()
    visitor.button("White").click()
    page.locator("[data-place='5']").tap()
    page.get_by_label("Dice").select_option("")
    changed = "-b---AE-C---eD---c-e----B-:0:0:1:00:0:0:0:0:10"
    expect(page.get_by_label("XGID")).to_have_value(f"XGID={changed}")
    page.reload()
    visitor.sees("The opponent has a take")
    expect(visitor.checkers("5")).to_have_count(1)
    page.get_by_label("Paste an ID here").fill("sGfwATDgc/ABMA:AQH3AEAAEAAE")
    expect(page.get_by_label("Black's score")).to_have_value("4")


@pytest.mark.soak
def test_blunders_are_drilled_and_progress_is_shown(visit):
    visitor = visit("/", PHONE, {"me": ["Ann"]})
    page = visitor.page
    give(visitor, text=SHORT)
    visitor.sees("The worst mistakes")
    expect(page.locator("progress")).to_have_count(0)
    link(visitor, "Progress").click()
    visitor.sees("Cube decisions")
    visitor.check_screen()
    link(visitor, "Drill your blunders").click()
    visitor.button("Begin").click()
    visitor.sees("double or not?")
    visitor.button("Roll").click()
    visitor.sees("No double is best.")
    visitor.check_screen()
    visitor.button("Next").click()
    visitor.sees("White to play")
    for _ in range(2):
        visitor.place("24").tap()
    visitor.button("Confirm").click()
    visitor.sees("Best:")
    link(visitor, "Review").click()
    expect(page.locator(".side h2")).to_have_text(re.compile(r"Ann, \d-\d"))
    expect(page.locator(".verdict")).to_contain_text("is a blunder")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("aBBBBB------cBA-b-Bccc----:1:1:1:00:2:2:0:7:10", r"should pass.*Double, take\+1\."),
        ("bBBBBBC-A---b-A--c-cbc----:1:1:1:00:0:0:0:0:10", r"Too good.*Double, pass\+1\.000"),
        ("-b----E-C---eE---c-e----B-:0:0:1:00:4:6:1:7:10", "Crawford"),
        ("---CCDD------------cccb---:0:0:1:00:0:0:2:0:10", "would beaver.*A beaver is right"),
        ("abBBBBBB----bC---b-ccb----:0:0:1:00:5:3:0:7:10", "Too good.*would take"),
    ],
)
def test_a_cube_decision_is_given_for_both_players(visit, position, words):
    visitor = visit(f"/position?id={position}&rules=backgammon", PHONE)
    expect(visitor.page.locator(".judgement")).to_contain_text(re.compile(words))
    visitor.check_screen()


def test_a_position_is_judged_deeply_until_it_is_changed(visit):
    visitor = visit(f"/position?id={XGID}", PHONE)
    visitor.button("Deeper").click()
    visitor.sees("Judged by short rollouts.")
    visitor.check_screen()
    visitor.page.get_by_label("Dice").select_option("")
    visitor.sees("The opponent has a take")
    expect(visitor.page.locator(".judgement")).not_to_contain_text("short rollouts")


@pytest.mark.soak
def test_a_match_is_analysed_deeply_and_agrees_with_the_library(visit):
    visitor, text = visit("/", PHONE), SHORT.partition("  2) 61")[0]
    give(visitor, text=text)
    visitor.button("Analyse deeply").click()
    visitor.sees("The mistakes and close calls were judged by short rollouts.")
    visitor.check_screen()
    [match] = visitor.request("GET /matches")
    players = analyse(*read_matches(text.encode()), deep=True)["players"]
    rates = pytest.approx([each["pr"] for each in players], abs=0.01)  # WebAssembly rounds its way
    assert [each["pr"] for each in match["players"].values()] == rates
    link(visitor, "Game 1, at 0–0").click()
    link(visitor, "Move by move").click()
    visitor.sees("Judged by short rollouts.")
