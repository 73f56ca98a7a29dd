"""From the first page to the result, with one kind of input each."""

from itertools import count

import pytest
from harness.browsing import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from playwright.sync_api import expect

from triktrak.series.dice import Dice

NEXT_THING_TO_DO = """() => {
    if (document.querySelector(".card.result")) return "over";
    if (document.querySelector(".dice-button.whole")) return "confirm";
    return document.querySelector(".place.ready")?.dataset.place;
}"""


class Tapping:
    def begin(self, visitor):
        visitor.button("Play triktrak").tap()

    def move(self, visitor, place):
        visitor.page.touchscreen.tap(**visitor.middle(place))

    def confirm(self, visitor):
        visitor.page.locator(".dice-button").tap()


class Dragging(Tapping):
    def move(self, visitor, place):
        visitor.drag(place)


class Typing:
    def begin(self, visitor):
        visitor.button("Play triktrak").wait_for()
        visitor.tab_to(".play")
        visitor.page.keyboard.press("Enter")
        visitor.page.locator(".place").first.wait_for()
        visitor.tab_to(".place")

    def move(self, visitor, _):
        visitor.page.keyboard.press("n")
        self.confirm(visitor)

    def confirm(self, visitor):
        visitor.page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("hand", "size", "seed"),
    [
        (Tapping(), PHONE, 3),
        (Dragging(), PHONE_ON_ITS_SIDE, 1),
        (Typing(), DESKTOP, 2),
    ],
    ids=["tap", "drag", "keyboard"],
)
@pytest.mark.soak
def test_a_whole_game(visit, host, monkeypatch, hand, size, seed):
    monkeypatch.setattr(Dice, "from_seed", lambda _: Dice(str(seed)))  # the site rolls its own
    visitor = visit("/", size)
    page = visitor.page
    hand.begin(visitor)
    for gesture in count():
        task = page.wait_for_function(NEXT_THING_TO_DO).json_value()
        if gesture % 25 == 0 or task == "over":
            visitor.check_screen()
        if task == "over":
            break
        if task == "confirm":
            plays = page.locator(".record li").count()
            hand.confirm(visitor)
            page.locator(".record li").nth(plays).wait_for(state="attached")
        else:
            hand.move(visitor, task)
        assert gesture < 1000

    (listing,) = host.repository.games()
    game = host.repository.load(listing.setup.id).game
    assert (listing.setup.rules.name, game.helps) == ("triktrak", set())
    expect(page.locator(".card.result h2")).to_contain_text(f" {game.result.points} point")
    winner = game.result.winner.value
    expect(visitor.checkers(f"{winner}-off", winner)).to_have_count(15)
    visitor.hears(page.locator(".card.result h2").inner_text())
