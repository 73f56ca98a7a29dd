"""Playing by link and checking the dice, over plain HTTP under a host name."""

import json
import re
import time

import pytest
from harness.browsing import PHONE
from harness.serving import Member, play_turns, wait_for
from playwright.sync_api import expect

NEXT_THING_TO_DO = """() => {
    const has = (selector) => document.querySelector(selector);
    if (has(".card.result")) return "over";
    if (has(".card.doubled")) return "answer";
    if (has(".actions").innerText.match(/Double|Redouble/)) return "roll";
    if (has(".dice-button.whole")) return "confirm";
    return has(".place.ready")?.dataset.place;
}"""


class Player:
    """Plays any checker, doubles once, and takes."""

    def __init__(self, visitor):
        self.visitor, self.plays, self.has_doubled = visitor, 0, False

    def act(self):
        visitor, page = self.visitor, self.visitor.page
        task = page.evaluate(NEXT_THING_TO_DO)
        if task == "answer":
            visitor.button("Take").click()
            page.locator(".card.doubled").wait_for(state="detached")
        elif task in ("roll", "confirm"):
            version = page.locator(".messages").inner_text()
            if task == "roll" and not self.has_doubled:
                visitor.button(re.compile("Double|Redouble")).click()
                self.has_doubled = True
            else:
                page.locator(".dice-button").click()
            expect(page.locator(".messages")).not_to_have_text(version, use_inner_text=True)
            self.plays += task == "confirm"
        elif task not in (None, "over"):
            page.locator(f"[data-place='{task}']").click()
        return task


@pytest.mark.soak
def test_two_play_a_match_with_the_cube_while_a_third_watches(arrive, command, tmp_path):
    ann = arrive("/", PHONE)
    assert ann.page.evaluate("[isSecureContext, crypto.subtle === undefined]") == [False, True]
    ann.choose(rules="hypergammon", opponent="link", Length="to_points")
    ann.choose(Clock="casual", Who_may_join="public")
    ann.page.get_by_label("Points to win").fill("3")
    ann.page.get_by_label("Your name").fill("<b>Ann")
    ann.check_screen()
    ann.button("Invite a friend").click()
    expect(ann.page.get_by_role("img", name="QR code").locator("path")).not_to_have_attribute(
        "d", ""
    )
    ann.check_screen()
    link = ann.page.get_by_label("Link", exact=True).input_value()

    bo, sockets = arrive("/lobby"), []
    bo.context.route_web_socket("**/changes*", lambda s: sockets.append((s, s.connect_to_server())))
    bo.sees("<b>Ann")
    bo.check_screen()
    bo.go(link).page.get_by_label("Your name").fill("Bo")
    bo.sees("Casual clock · No hints")
    bo.check_screen()
    bo.button("Join").click()
    bo.page.get_by_role("timer").first.wait_for()
    cy = arrive(link)
    cy.sees("You are watching")
    ann.button("Say").click()
    ann.button("Good luck!").click()
    cy.hears("White: Good luck!")
    ann.check_screen()

    players, interruptions = (
        [Player(ann), Player(bo)],
        [ann.page.reload, lambda: sockets[-1][0].close()],
    )

    def is_over():
        tasks = [player.act() for player in players]
        if interruptions and players[1].plays:
            interruptions.pop(0)()
            ann.page.locator(".actions").wait_for()
        if tasks == ["over"] * 2:
            if ann.page.get_by_role("button", name="Rematch").count():
                return True
            ann.button("Next game").click()
            for player in players:
                player.visitor.page.locator(".card.result").wait_for(state="detached")
        return False

    wait_for(is_over, 300)
    wait_for(lambda: bo.page.wait_for_timeout(50) or len(sockets) > 1)
    assert not interruptions and any(player.has_doubled for player in players)
    cy.sees("won the match")
    for side in ("white", "black"):
        [score] = {
            v.page.locator(f".strip:has(.{side}) .score").inner_text() for v in (ann, bo, cy)
        }
        assert score
    ann.button("Rematch").click()
    bo.button("Decline").click()
    ann.sees("No rematch, thank you.")
    bo.button("Rematch").click()
    bo.button("Withdraw").click()
    ann.button("Rematch").click()
    bo.sees("A rematch?")
    bo.button("Accept").click()
    expect(ann.page.locator(".strip.near .disc.black")).to_be_visible()
    expect(cy.page).to_have_url(ann.page.url)
    cy.sees("You are watching")

    ann.go(link).page.get_by_role("link", name="Are the dice fair?").click()
    ann.button("Check every roll").click()
    ann.sees("Every roll is the one that the seed gives")
    ann.sees("This browser saw the seal before the first roll")
    ann.page.get_by_role("rowheader", name="Luck").wait_for()
    ann.check_screen()
    with ann.page.expect_download() as download:
        ann.button("Save the record").click()
    download.value.save_as(tmp_path / "match.json")
    status, out, _ = command("verify", tmp_path / "match.json", "--json")
    ann.sees(f"Rolls checked: {json.loads(out)['rolls']}.")
    assert status == 0


def raise_a_die(dice):
    dice["games"][0]["rolls"][1] = [6, 6] if dice["games"][0]["rolls"][1] != [6, 6] else [5, 5]


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (raise_a_die, "Game 1, turn 2"),
        (lambda dice: dice.update(seed="0"), "does not match the seal"),
    ],
)
def test_the_browser_notices_tampering(arrive, club, tamper, words):
    ann, bo = Member(club.url), Member(club.url)
    play_turns(key := ann.invite(bo), ann, bo, turns=3)
    ann.act(key, "forfeit").raise_for_status()
    tamper(dice := ann.get(f"/tables/{key}/dice"))
    visitor = arrive("/")
    visitor.page.route(f"**/api/tables/{key}/dice", lambda route: route.fulfill(json=dice))
    visitor.go(f"/dice/{key}").button("Check every roll").click()
    visitor.sees("The dice do not pass the check.")
    visitor.sees(words)


@pytest.mark.soak
def test_the_bots_dice_are_checked_and_played_again_from_the_other_side(arrive, club):
    ann = arrive("/")
    ann.button("Play triktrak").click()
    ann.place("24")
    first = club.repository.load(ann.page.url.rpartition("/")[2])
    ann.button("Menu").click()
    ann.button("Resign").click()
    ann.page.get_by_label("8 points").check()
    ann.button("Offer 8 points").click()
    ann.page.get_by_role("link", name="Are the dice fair?").click()
    ann.button("Check every roll").click()
    ann.sees("its own number is in the dice")
    ann.button("Play with the other side's dice").click()
    expect(ann.page.locator(".strip.near .disc.black")).to_be_visible()
    again = club.repository.load(ann.page.url.rpartition("/")[2])
    assert again.games[0].starter is first.games[0].starter
    assert all(again.setup.dice.roll(1, n) == first.setup.dice.roll(1, n) for n in range(50))


@pytest.mark.soak
def test_a_personal_link_moves_a_seat_to_another_device(arrive, club, pass_time):
    key = (host := Member(club.url, "Bo")).invite()
    desk = arrive(f"/game/{key}")
    desk.button("Join").click()
    desk.page.locator(".strip").first.wait_for()
    desk.go("/me").button("Show the link").click()
    desk.sees("1 device has access")
    desk.check_screen()
    phone = arrive(desk.page.get_by_label("Link", exact=True).input_value(), PHONE)
    phone.button("Use this link").click()
    phone.page.get_by_role("link", name="Continue").click()
    expect(phone.page.locator(".strip.near .disc.black")).to_be_visible()
    player = Player(phone)
    wait_for(lambda: not player.act() and phone.page.get_by_text("Bo to play").count())

    desk.context.close()
    phone.button("Menu").click()
    phone.button("Are the dice fair?").click()
    phone.page.reload()
    phone.sees("You are still at the table.")
    play_turns(key, host, turns=1)
    pass_time(130)
    phone.sees("It is your turn.")
    phone.check_screen()
    wait_for(lambda: host.get(f"/tables/{key}")["away"] == {"white": True}, pause=0.2)
    phone.page.get_by_role("link", name="Back to the table").click()
    phone.sees("Has left the table")
    phone.sees("You can play on, or claim the win.")
    expect(phone.page.locator(".place.ready").first).to_be_visible()
    phone.check_screen()
    phone.button("Claim the win").click()
    phone.sees("Bo left and did not come back.")


@pytest.mark.soak
def test_a_personal_link_adds_each_device_once_and_brings_the_name(arrive, club):
    (ann := Member(club.url, "Annika")).invite()
    phone = arrive(f"/me#{ann.secret}", PHONE)
    phone.sees("Player: Annika")
    phone.check_screen()
    phone.button("Use this link").click()
    phone.page.wait_for_url("**/history")
    phone.go(f"/me#{ann.secret}").sees("That link is your own")
    phone.sees("2 devices have access")
    phone.button("Show the link").click()
    own_link = phone.page.get_by_label("Link", exact=True).input_value()
    assert ann.secret not in own_link
    phone.check_screen()
    phone.go("/history").go(own_link).sees("That link is your own")
    again = ann.post("/me/switch", {"secret": re.search(r"#(\w+)", own_link)[1]})
    expected = {"secret": ann.secret, "name": "Annika", "devices": 2, "is_owner": False}
    assert again.items() >= expected.items()

    name = phone.page.get_by_label("Your name")
    phone.go(f"/game/{Member(club.url).invite()}")
    expect(name).to_have_value("Annika")
    phone.go("/").choose(opponent="link")
    expect(name).to_have_value("Annika")
    name.fill("")
    expect(name).to_have_value("")


def test_a_socket_that_has_died_in_silence_is_noticed(arrive, club):
    ann, bo, sockets = Member(club.url), Member(club.url), []

    def go_deaf_at_first(socket):
        sockets.append(server := socket.connect_to_server())
        if len(sockets) == 1:
            server.on_message(lambda text: (socket.send(text), server.on_message(lambda _: None)))

    visitor = arrive("/")
    visitor.page.clock.install()
    visitor.page.route_web_socket("**/changes*", go_deaf_at_first)
    visitor.go(f"/game/{(key := ann.invite(bo))}").sees("You are watching")
    bo.act(key, "forfeit").raise_for_status()
    visitor.page.clock.run_for(20_000)
    visitor.sees("Black gave up and left.")


@pytest.mark.soak
def test_without_a_connection_the_clock_runs_and_afterwards_no_complaint_stays(arrive, club):
    key, sockets = Member(club.url).invite(Member(club.url), {"clock": "tournament"}), []
    visitor, plan = arrive("/"), ["connect", "stall", "connect"]
    page = visitor.page

    def follow_the_plan(socket):
        sockets.append(socket)
        if plan and plan.pop(0) == "stall":
            return
        socket.connect_to_server()

    def run_until(is_done):
        wait_for(lambda: page.clock.run_for(1000) or is_done(), pause=0.1)

    def seconds_left():
        minutes, seconds = re.match(r"(\d+):(\d+)", page.inner_text(".clock.running")).groups()
        return 60 * int(minutes) + int(seconds)

    page.clock.install()
    page.route_web_socket("**/changes*", follow_the_plan)
    visitor.go(f"/game/{key}").sees("You are watching")
    page.clock.pause_at(time.time() + 3)
    sockets[0].close()
    visitor.sees("the clock keeps running")
    page.clock.fast_forward(200_000)
    run_until(lambda: len(sockets) == 2 and seconds_left() < 60)
    run_until(lambda: not page.get_by_role("alert").count())
    page.clock.resume()
    wait_for(lambda: seconds_left() > 60)  # the server has lived through none of that time
    assert len(sockets) == 3

    visitor.button("Menu").click()
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_role("link", name="New game").click()
    visitor.button("Play triktrak").click()
    expect(page.get_by_role("alert")).to_have_count(2)  # of a query, and of what was pressed
    page.unroute("**/api/**")
    run_until(lambda: not page.get_by_role("alert").count())
    assert all("ERR_FAILED" in each for each in visitor.complaints)
    visitor.complaints.clear()


@pytest.mark.soak
def test_a_guest_of_an_absent_host_waits_and_the_lobby_offers_watching(arrive, club):
    bo, ann = Member(club.url, "Bodo"), arrive("/")
    ann.choose(opponent="link", Who_may_join="public")
    ann.button("Invite a friend").click()
    ann.button("Close the table").wait_for()
    key = ann.page.url.rpartition("/")[2]
    ann.page.get_by_role("link", name="History").click()
    ann.page.get_by_role("link", name="Back to the table").wait_for()
    wait_for(lambda: key not in [each["id"] for each in bo.get("/lobby")])
    with bo.socket(key):
        assert not bo.join(key)["has_begun"]
        ann.sees("Your opponent has sat down.")
        cy = arrive("/lobby")
        cy.page.locator(".listed", has_text="Bodo").get_by_role("link", name="Watch").click()
        cy.sees("The game begins when both players are at the table.")
        ann.page.get_by_role("link", name="Back to the table").click()
        cy.page.locator(".strip").first.wait_for()
