"""Gestures on the board. White is to play 2-1 from the start, unless a lesson says otherwise."""

import pytest
from harness.browsing import DESKTOP, PHONE
from playwright.sync_api import expect
from tables import Series


@pytest.fixture
def board(visit, host):
    def open_board(size=DESKTOP, **options):
        visitor = visit(f"/game/{Series().save(host.repository)}", size, **options)
        visitor.sees("Your roll: 2-1")
        return visitor

    return open_board


def holds(visitor, **counts):
    for place, count in counts.items():
        expect(visitor.checkers(place.removeprefix("on"))).to_have_count(count)


def test_a_click_plays_the_left_die_and_a_right_click_the_other(board):
    visitor = board()
    visitor.place(6).click()
    holds(visitor, on4=1)
    visitor.button("Undo").click()
    visitor.place(6).click(button="right")
    holds(visitor, on4=0, on5=1)


def test_a_tap_on_the_dice_swaps_them_and_then_confirms(board, host):
    visitor = board(PHONE)
    visitor.button("Dice: 2 and 1. Swap them").tap()
    visitor.place(8).tap()
    visitor.place(6).tap()
    visitor.button("Dice: 1 and 2. Confirm the play").tap()
    visitor.sees("Black played")
    assert str(host.repository.load(host.repository.games()[0].setup.id).game.plays[0]) == "8/7 6/4"


def test_a_tap_plays_the_other_die_if_the_left_is_blocked(board):
    visitor = board()
    visitor.place(13).click(button="right")
    holds(visitor, on11=1)


def test_a_drag_shows_the_landings_of_each_die_and_of_both(board):
    visitor = board()
    mouse, landings = visitor.page.mouse, visitor.page.locator(".landing")
    mouse.move(**visitor.middle(8))
    mouse.down()
    mouse.move(**visitor.middle(5), steps=3)
    assert {each.get_attribute("data-at") for each in landings.all()} == {"7", "6", "5"}
    mouse.up()
    holds(visitor, on8=2, on5=1)
    visitor.button("Undo").click()
    holds(visitor, on8=3, on5=0)


@pytest.mark.soak
def test_a_right_click_or_a_long_press_makes_a_point(visit):
    visitor = visit("/learn/blocks")
    visitor.place(5).click(button="right")
    holds(visitor, on5=2)
    visitor = visit("/learn/doubles", PHONE)
    visitor.touch("touchStart", visitor.middle(7))
    holds(visitor, on7=2, on13=3)
    visitor.touch("touchEnd")
    visitor.sees("Twelve steps")


def test_a_move_that_is_not_allowed_says_why(board):
    visitor = board(PHONE)
    visitor.drag(13, 12)
    visitor.sees("12 is blocked")
    visitor.drag(24, 20)
    visitor.sees("I to V is not a distance that 2-1 can move")
    visitor.place(19).tap()
    visitor.hears("You have no checker on VI")
    holds(visitor, on13=5, on24=2)


def test_a_checker_moves_before_the_next_frame_with_no_network(board):
    visitor = board(settings={"speed": "normal"})
    visitor.context.set_offline(True)
    state = visitor.page.evaluate(
        """() => new Promise((resolve) => {
            const moved = () => document.querySelector(".checker[data-at='11']");
            requestAnimationFrame(() => resolve(moved()?.getAnimations().length));
            document.querySelector("[data-place='13']").click();
        })"""
    )
    assert state == 1


@pytest.mark.soak
def test_reduced_motion_is_honoured(board):
    visitor = board(settings={"speed": "slow"}, reduced_motion="reduce")
    visitor.place(13).click()
    holds(visitor, on11=1)
    assert visitor.page.evaluate("document.getAnimations().length") == 0


def test_the_keys_explore_play_and_speak(board):
    visitor = board()
    visitor.hears("Your roll: 2-1. Checkers can move from I, XII, 8 and 6.")
    visitor.tab_to(".place")
    press = visitor.page.keyboard.press
    for key in ("ArrowDown", *["ArrowLeft"] * 5):
        press(key)
    expect(visitor.page.locator(":focus")).to_have_accessible_name("Line 6: 5 white, can move")
    press("1")
    visitor.hears("from 6 to 5. Left to play: 2.")
    press("u")
    press("Shift+Enter")
    press("5")
    visitor.hears("There is no 5 to play.")
    press("b")
    visitor.hears("White. Line I: 2; Line XII: 5; Line 8: 3; Line 6: 4; Line 5: 1.")


def test_the_opponents_last_play_stays_marked(visit, host):
    series = Series().play(2)
    visitor = visit(f"/game/{series.save(host.repository)}")
    assert str(series.table.game.plays[1]) == "24/21 24/20"
    visitor.place(13).click()
    expect(visitor.page.locator(".checker.black.moved")).to_have_count(2)
    expect(visitor.page.locator(".vacated")).to_have_count(2)


@pytest.mark.server_only
def test_tall_stacks_and_pinned_checkers_stay_on_their_points(visit):
    visitor = visit("/history", PHONE)
    visitor.sees("History")
    visitor.page.evaluate(
        """async () => {
            const { h, render } = await import("preact");
            const { Board } = await import("/static/board/board.js");
            const { Names } = await import("/static/board/names.js");
            const { rules } = await (await fetch("/api/options")).json();
            const stacks = { 24: "w".repeat(15), 1: "w" + "b".repeat(14) };
            const room = document.body.appendChild(document.createElement("div"));
            room.style = "display: grid; height: 600px; --upright: 1";
            const names = new Names(rules[0], "white");
            render(h(Board, { names, bottom: "white", stacks, dice: [] }), room);
        }"""
    )
    counted = visitor.page.locator("[data-count]")
    expect(counted).to_have_count(2)
    assert [each.get_attribute("data-count") for each in counted.all()] == ["14", "15"]
    left, right = (
        [
            checker.bounding_box()["x"]
            for checker in visitor.page.locator(f"[data-at='{place}'] > *").all()
        ]
        for place in (1, 24)
    )
    assert left == sorted(set(left))
    assert max(left) + 34 < 390 / 2 < min(right)


def test_by_choice_one_tap_picks_a_checker_and_the_next_a_point(board):
    visitor = board(PHONE, settings={"taps": "point"})
    for place, landings in ((13, 2), (13, 0), (8, 3), (5, 0)):
        visitor.place(place).tap()
        expect(visitor.page.locator(".landing")).to_have_count(landings)
    holds(visitor, on13=5, on8=2, on5=1)
    visitor.button("Undo").tap()
    for place in (13, 12):
        visitor.place(place).tap()
    visitor.sees("12 is blocked")


@pytest.mark.soak
def test_by_choice_a_forced_play_is_made_by_hand(visit):
    link = "/position?id=-CA--------------------o--:0:0:1:21:0:0:0:0:10&cube=0"
    visitor = visit(link, settings={"forced": "self"})
    visitor.button("Play on from here").click()
    for places, left in (((2, 1), 2), ((1, 1), 0)):
        for place in places:
            visitor.page.locator(f".ready[data-place='{place}']").click()
        holds(visitor, on1=left)
        visitor.button("Confirm").click()
    visitor.sees("You won")


@pytest.mark.parametrize("size", [(360, 640), (750, 340)])
def test_the_board_and_its_numbers_keep_still(visit, host, size):
    key = Series(bot=None).save(host.repository)
    visitor = visit(f"/game/{key}", size, {"numbers": "points", "tutor": True})
    visitor.place(6).wait_for()
    board, labels = visitor.page.locator(".board"), visitor.page.locator(".labels")
    at_first = board.bounding_box(), labels.text_content()

    def sees(words):
        visitor.sees(words)
        assert not visitor.layout_faults()
        assert (board.bounding_box(), labels.text_content()) == at_first

    visitor.drag(24, 20)
    sees("is not a distance")
    for place in (6, 8):
        visitor.place(place).tap()
    visitor.button("Confirm").tap()
    sees("A blunder")
    visitor.button("Play it anyway").tap()
    sees("Black to play 4-3")
    visitor.drag(1, 6)
    sees("From 1 to 6 is not a distance")  # as the frame counts, and not as Black does
    visitor.button("Hint").tap()
    sees("The best play")
