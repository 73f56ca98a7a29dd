"""Entering a match from a real board, and playing with one's own dice."""

from dataclasses import replace

import pytest
from harness.browsing import PHONE
from harness.needs import shared
from playwright.sync_api import expect
from records import read

from triktrak.rules.game import Call
from triktrak.store.matches import MatchRepository

CALL_KEYS = {Call.DOUBLE: "d", Call.TAKE: "t", Call.PASS: "p"}
PLAY_KEYS = ["Enter", "7", "8", "9", "0"]


class Typist:
    """Reads a record as a person reads a score sheet, and counts the keys."""

    def __init__(self, visitor):
        self.page, self.keys = visitor.page, 0

    def press(self, *keys):
        self.keys += len(keys)
        for key in keys:
            self.page.keyboard.press(key)

    def play(self, play):
        self.press(*str(play.roll))
        expect(self.page.locator(".prompt .now")).to_contain_text(f"to play {play.roll.spoken}")
        offered = self.page.locator(".likely button span").all_text_contents()
        if play.steps and str(play) not in offered:
            self.press("e")
            self.page.locator("dialog input").first.wait_for()
            keys = [*str(play), "Enter"]
        else:
            at = offered.index(str(play)) if play.steps else 0
            keys = PLAY_KEYS[at : at + 1] or ["ArrowDown"] * at + ["Enter"]
        self.press(*keys)
        self.page.locator(".likely").wait_for(state="detached")

    def game(self, record, game, plays):
        expect(self.page.locator(".earlier")).to_contain_text("started")
        if not self.page.locator(".now").inner_text().startswith(record.name(game.starter)):
            self.press("s")
        for turn in range(len(plays) + 1):
            self.press(*(CALL_KEYS[said.call] for said in game.calls_at(turn)))
            for play in plays[turn : turn + 1]:
                self.play(play)

    def resign(self, record, result):
        self.press("r")
        group = self.page.get_by_role("group", name=f"{record.name(result.winner.other)} resigns")
        button = group.get_by_role("button", name=f"{result.points} point")
        while not button.evaluate("(it) => it === document.activeElement"):
            self.press("Tab")
        self.press("Enter")


def begin(visitor, names=("Ann", "Bo")):
    for label, name in zip(("White's name", "Black's name"), names, strict=True):
        visitor.page.get_by_label(label).fill(name)
    visitor.button("Begin").click()
    visitor.page.locator(".dice-pad").wait_for()


def finished(visitor, host):
    visitor.button("Finish and analyse").click()
    visitor.button("Confirm").click()
    visitor.page.wait_for_url("**/match/*")
    return MatchRepository(host.repository.database).load(visitor.page.url.split("/")[-1])[1]


@pytest.mark.soak
def test_a_real_match_is_typed_and_corrected_in_under_four_keys_a_turn(visit, host):
    record = read(shared("matches/gnubg-01.mat").read_bytes())
    visitor = visit("/enter")
    begin(visitor, record.players)
    typist, page = Typist(visitor), visitor.page
    for game in record.games:
        typist.game(record, game, game.plays)
        if game.result.reason == "resigned":
            typist.resign(record, game.result)
    visitor.sees("The game is over.")
    turns = sum(len(game.plays) for game in record.games)
    print(f"{typist.keys} keys in {turns} turns")
    assert typist.keys <= 4 * turns

    # A wrong first play stops the game a few turns later. The right one brings all of it back.
    first = record.games[0]
    for number in (3, 2, 1):
        visitor.button("Previous game").click()
        visitor.sees(f"game {number}")
    wrong = next(p for p in first.start.legal_plays(first.plays[0].roll) if p != first.plays[0])
    page.locator(".likely").get_by_text(str(wrong), exact=True).click()
    visitor.sees("Game 1 needs a correction.")
    page.locator(".record li button").first.click()
    visitor.sees(f"In place of {record.name(first.starter)}: {wrong.roll.spoken} {wrong}")
    page.locator(".likely").get_by_text(str(first.plays[0]), exact=True).click()
    assert finished(visitor, host) == replace(record, details={})


def test_turns_are_typed_ahead_corrected_and_stored(visit, host):
    visitor = visit("/analyse")
    page, keys = visitor.page, visitor.page.keyboard
    page.get_by_role("link", name="Enter a match").click()
    begin(visitor)
    keys.type("42\n6131\ndp")  # the digits after 61 accept its first play
    visitor.sees("game 2")
    page.reload()
    visitor.button("Previous game").click()
    visitor.sees("In place of Ann: 4-2 8/4 6/4")
    keys.type("53\n")
    visitor.sees("game 2")
    visitor.button("Menu").click()
    [game] = finished(visitor, host).games
    assert [*map(str, game.plays)] == ["8/3 6/3", "13/7 8/7", "8/5 6/5"]
    assert game.score_after == (0, 1)


@pytest.mark.soak
def test_a_phone_enters_by_the_pad_the_board_and_typed_plays(visit):
    visitor = visit("/enter", PHONE)
    page = visitor.page
    begin(visitor)

    def throw(dice):
        for die in dice:
            page.locator(".dice-pad").get_by_role("button", name=die).tap()

    def typed(text, stood=False):
        visitor.button("Other").tap()
        page.get_by_role("textbox").fill(text)
        if stood:
            page.get_by_role("checkbox").check()
        page.locator("dialog").get_by_role("button", name="Confirm").tap()

    throw("21")
    visitor.drag("24", "21")
    visitor.button("Confirm").tap()
    visitor.sees("Ann: 2-1 24/21")
    throw("31")
    page.locator(".likely").wait_for()
    typed("13/7 8/7", stood=True)
    visitor.sees("Bo: 3-1 13/7 8/7 (illegal)")
    typed("8/4 6/4")
    visitor.sees("Ann: 8/4 6/4")
    visitor.go("/enter").sees("after 3 turns")
    count = page.locator(".listed").count()
    visitor.button("Delete").first.tap()
    visitor.button("Confirm").tap()
    expect(page.locator(".listed")).to_have_count(count - 1)


@pytest.mark.soak
def test_a_game_against_the_bot_uses_the_dice_that_are_entered(visit, host):
    visitor = visit("/").choose("tavla", "casual", Dice="own")
    page = visitor.page
    page.locator(".play").click()
    visitor.sees("White: which opening die?")
    page.keyboard.type("44")
    visitor.sees("A tie")
    page.keyboard.type("26")
    for dice, then in (("55", "played 5-5"), ("21", "Your roll: 2-1")):
        page.locator(".card .dice-pad").wait_for()
        page.keyboard.type(dice)
        visitor.sees(then)
    key = page.url.split("/")[-1]
    assert str(host.repository.load(key).game.plays[0].roll) == "55"
    visitor.go(f"/dice/{key}").sees("Nothing was sealed")
    expect(page.locator(".hashes code")).to_have_count(0)
