"""What happens around the moves: help, resigning, series, other tabs and lost servers."""

import pytest
from harness.browsing import PHONE
from harness.serving import ServerProcess
from playwright.sync_api import expect
from support import run_command
from tables import Series, white_in_a_race

from triktrak.rules.game import Colour
from triktrak.series.actions import Action, Kind

_NOTE_PAUSES = """() => {
    const wait = setTimeout;
    window.pauses = [];
    window.setTimeout = (then, ms) => (pauses.push(ms), wait(then, ms));
}"""


def play(visitor, *places):
    for place in places:
        visitor.place(place).click()
    visitor.button("Confirm").click()


def from_menu(visitor, *names):
    for name in ("Menu", *names):
        visitor.button(name).click()


def resign(visitor, points):
    from_menu(visitor, "Resign")
    visitor.page.get_by_label(points, exact=True).check()
    visitor.button(f"Offer {points}").click()


def test_a_hint_judges_the_play_on_the_board_and_gives_it_back(visit, host):
    visitor = visit(f"/game/{Series().save(host.repository)}")
    for place in (6, 8):
        visitor.place(place).click()
    visitor.button("Hint").click()
    visitor.sees("8/7 6/4 (yours)")
    visitor.page.keyboard.press("Escape")
    expect(visitor.checkers(4)).to_have_count(1)


@pytest.mark.server_only
def test_a_play_cannot_be_changed_while_the_tutor_checks_it(visit, host):
    visitor = visit(f"/game/{Series().save(host.repository)}", settings={"tutor": True})
    held = []
    visitor.page.route("**/check", lambda route: held.append(route))
    play(visitor, 13, 24)
    visitor.page.locator(".place").first.press("u")
    visitor.hears("Not now")
    expect(visitor.checkers(23)).to_have_count(1)
    held[0].continue_()
    visitor.sees("Black played")


def test_a_double_tap_does_not_press_the_button_that_comes_next(visit, host):
    key = Series().save(host.repository)
    visitor = visit(f"/game/{key}", PHONE)
    visitor.button("Hint").tap()
    visitor.button("Make this play").evaluate(
        """async (button) => {
            const press = new MouseEvent("click", { detail: 1, bubbles: true });
            const again = new MouseEvent("click", press);
            button.dispatchEvent(press);
            await new Promise(requestAnimationFrame);
            document.querySelector(".actions .primary").dispatchEvent(again);
        }"""
    )
    visitor.button("Undo").tap()
    visitor.sees("Your roll: 2-1")
    assert host.repository.load(key).game.plays == ()


def test_a_hint_shows_arrows_and_marks_the_game(visit, host):
    key = Series().save(host.repository)
    visitor = visit(f"/game/{key}")
    visitor.button("Hint").click()
    expect(visitor.page.locator(".arrow")).to_have_count(2)
    visitor.sees("The best play. Chance to win")
    second = visitor.page.locator(".candidates button").nth(1)
    second.click()
    written = second.locator("span").first.inner_text()
    visitor.button("Make this play").click()
    play(visitor)
    visitor.sees("Black played")
    visitor.sees("With help: hints")
    assert host.repository.load(key).game.plays[0].notation(lines="white") == written


@pytest.mark.site_sample
def test_the_tutor_stops_a_blunder_until_the_player_insists(visit, host):
    key = Series().save(host.repository)
    visitor = visit(f"/game/{key}", settings={"tutor": True})
    for answer in ("Try again", "Play it anyway"):
        visitor.sees("Your roll: 2-1")
        play(visitor, 6, 8)
        visitor.sees("A blunder: it gives up")
        assert host.repository.load(key).game.plays == ()
        visitor.button(answer).click()
    visitor.sees("Black played")
    assert host.repository.load(key).game.helps == {Kind.TUTOR}


@pytest.mark.soak
def test_a_play_is_taken_back_with_the_same_dice(visit, host):
    visitor = visit(f"/game/{Series().save(host.repository)}")
    for _ in range(2):
        play(visitor, 13, 24)
        visitor.sees("Black played")
        from_menu(visitor, "Take back my last choice")
        visitor.sees("Your roll: 2-1")
        expect(visitor.checkers(13)).to_have_count(5)
    visitor.sees("With help: take-backs")


@pytest.mark.soak
def test_the_bot_refuses_too_little_and_accepts_enough(visit, host, engine):
    series = Series()
    while True:
        table = series.table
        ranked = engine.rank(table.game.position, table.roll, plies=0)
        is_white = table.awaited is Colour.WHITE
        if is_white and len(ranked) > 1 and ranked[0].equity < -1.4:
            break
        series.add(Action.playing(table.awaited, ranked[-1 if is_white else 0].play))
    visitor = visit(f"/game/{series.save(host.repository)}")
    resign(visitor, "1 point")
    visitor.sees("The bot refuses: it expects")
    resign(visitor, "8 points")
    visitor.sees("Black won 8 points")


def test_two_people_play_a_series_and_their_names_stay_text(visit, host):
    name = "<img src=x onerror=alert(1)>{count}"
    visitor = visit("/", PHONE)
    page = visitor.page
    visitor.choose(opponent="friend", Length="to_points")
    page.get_by_label("Points to win").fill("9")
    page.get_by_label("White's name").fill(name)
    visitor.choose("backgammon")
    visitor.button("Play backgammon").click()
    visitor.sees("Backgammon to 9 points, game 1")
    expect(page.locator(".strip bdi")).to_have_text(["Black", name])
    for answer, words in (("Refuse", "refuses"), ("Accept", "won 3 points")):
        visitor.sees("to play")
        resign(visitor, "3 points")
        visitor.button(answer).click()
        visitor.sees(words)
    visitor.button("Next game").click()
    visitor.sees("game 2")
    visitor.check_screen()
    visitor.go("/history").sees(name)
    page.get_by_text("2 games").click()
    expect(page.locator(".score-sheet tbody tr")).to_contain_text(["Backgammon", "unfinished"])


def test_a_race_is_finished_on_request(visit, host):
    key = white_in_a_race().save(host.repository)
    visitor = visit(f"/game/{key}", settings={"speed": "slow"})
    visitor.button("Finish the race").click()
    visitor.button("Skip").click()
    expect(visitor.page.locator(".card.result")).to_contain_text("borne off")
    assert host.repository.load(key).game.helps == set()


@pytest.mark.soak
def test_two_tabs_stay_in_step(visit, host):
    key = Series(bot=None).save(host.repository)
    first = visit(f"/game/{key}")
    second = first.new_tab().go(f"/game/{key}")
    second.place(6).click()
    play(first, 13, 24)
    second.sees("Black to play 4-3")
    expect(second.checkers(6)).to_have_count(5)
    expect(second.checkers(11)).to_have_count(1)
    play(second, 12, 12)
    first.sees("Black played 4-3")


@pytest.mark.server_only
@pytest.mark.soak
def test_a_game_goes_on_through_a_killed_server(visit, repository):
    key = Series(bot=None).save(repository)
    with ServerProcess("serve", "--port", 0) as server:
        visitor = visit(f"/game/{key}", url=server.url)
        play(visitor, 13, 24)
        visitor.sees("Black to play 4-3")
        visitor.place(12).click()
    visitor.sees("Your game is kept")
    with ServerProcess("serve", "--port", server.url.rpartition(":")[2]):
        visitor.sees("Black to play 4-3")
        play(visitor, 12)
        visitor.sees("White to play")
        visitor.page.close()
    assert all("WebSocket connection" in complaint for complaint in visitor.complaints)
    visitor.complaints.clear()


@pytest.mark.soak
def test_a_terminal_game_is_continued_replayed_and_deleted(visit, host):
    database = str(host.repository.database.path)
    run_command("play", "--seed", 3, typed="8/5\n", TRIKTRAK_DATABASE=database).check_returncode()
    visitor = visit("/")
    page = visitor.page
    page.get_by_role("link", name="Continue").click()
    visitor.sees("Your roll")
    page.go_back()
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Replay").click()
    visitor.sees("White starts")
    page.keyboard.press("ArrowRight")
    visitor.sees("You played 2-1: 8/5")
    expect(visitor.checkers(8)).to_have_count(2)
    visitor.button("Back").click()
    expect(visitor.checkers(8)).to_have_count(3)
    page.go_back()
    visitor.button("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    visitor.sees("Your games will be here")
    assert host.repository.games() == []


@pytest.mark.soak
def test_a_forced_play_stays_on_show_even_at_instant_speed(visit):
    visitor = visit("/position?id=-CA--------------------o--:0:0:1:21:0:0:0:0:10&cube=0")
    visitor.button("Play on from here").click()
    visitor.place(2).click()
    visitor.place(1).click()
    visitor.page.evaluate(_NOTE_PAUSES)
    visitor.button("Confirm").click()
    visitor.sees("You won")
    assert 1000 in visitor.page.evaluate("pauses")
