"""Playing by link and checking the dice, over plain HTTP under a host name."""

import json

import pytest
from harness.browsing import DESKTOP, PHONE
from harness.serving import Member, play_turns, wait_for
from playwright.sync_api import expect

NEXT_THING_TO_DO = """() => {
    const has = (selector) => document.querySelector(selector);
    if (has(".card.result")) return "over";
    if (has(".card.doubled")) return "answer";
    if (has(".actions").innerText.includes("Double")) return "roll";
    if (has(".dice-button.whole")) return "confirm";
    return has(".place.ready")?.dataset.place;
}"""


@pytest.fixture
def arrive(visit, club):
    return lambda path, size=DESKTOP, **options: visit(path, size, url=club.reach.url, **options)


def choose(visitor, **choices):
    for label, value in choices.items():
        visitor.page.get_by_role("combobox", name=label.replace("_", " ")).select_option(value)


class Hand:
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
            version = page.locator(".desk").inner_text()
            if task == "roll" and not self.has_doubled:
                visitor.button("Double").click()
                self.has_doubled = True
            else:
                page.locator(".dice-button").click()
            expect(page.locator(".desk")).not_to_have_text(version, use_inner_text=True)
            self.plays += task == "confirm"
        elif task not in (None, "over"):
            page.locator(f"[data-place='{task}']").click()
        return task


def test_two_play_a_match_with_the_cube_while_a_third_watches(arrive, command, tmp_path):
    ann = arrive("/", PHONE)
    assert ann.page.evaluate("[isSecureContext, crypto.subtle === undefined]") == [False, True]
    choose(ann, Rules="hypergammon", Opponent="link", Length="to_points")
    choose(ann, Clock="casual", Who_may_join="public")
    ann.page.get_by_label("Points to win").fill("3")
    ann.page.get_by_label("Your name").fill("<b>Ann")
    ann.check_screen()
    ann.button("Invite a friend").click()
    expect(ann.page.get_by_role("img", name="QR code").locator("path")).not_to_have_attribute(
        "d", ""
    )
    ann.check_screen()
    link = ann.page.get_by_label("Link", exact=True).input_value()

    bo, lines = arrive("/lobby"), []
    bo.context.route_web_socket("**/changes*", lambda s: lines.append((s, s.connect_to_server())))
    bo.sees("<b>Ann")
    bo.check_screen()
    bo.go(link).page.get_by_label("Your name").fill("Bo")
    bo.sees("Casual clock · No hints")
    bo.check_screen()
    bo.button("Sit down").click()
    bo.page.get_by_role("timer").first.wait_for()
    cy = arrive(link)
    cy.sees("You are watching")
    ann.button("Say").click()
    ann.button("Good luck!").click()
    cy.hears("White: Good luck!")
    ann.check_screen()

    hands, mishaps = [Hand(ann), Hand(bo)], [ann.page.reload, lambda: lines[-1][0].close()]

    def is_over():
        tasks = [hand.act() for hand in hands]
        if mishaps and hands[1].plays:
            mishaps.pop(0)()
            ann.page.locator(".actions").wait_for()
        if tasks == ["over"] * 2:
            if ann.page.get_by_role("button", name="Rematch").count():
                return True
            ann.button("Next game").click()
            for hand in hands:
                hand.visitor.page.locator(".card.result").wait_for(state="detached")
        return False

    wait_for(is_over, 300)
    wait_for(lambda: bo.page.wait_for_timeout(50) or len(lines) > 1)
    assert not mishaps and any(hand.has_doubled for hand in hands)
    cy.sees("won the series")
    for side in ("white", "black"):
        [score] = {
            v.page.locator(f".strip:has(.{side}) .score").inner_text() for v in (ann, bo, cy)
        }
        assert score
    ann.button("Rematch").click()
    bo.sees("A rematch?")
    bo.button("Rematch").click()
    expect(ann.page.locator(".strip.near .disc.black")).to_be_visible()

    ann.go(link).page.get_by_role("link", name="Are the dice fair?").click()
    ann.button("Check every roll").click()
    ann.sees("Every roll is the one that the seed gives")
    ann.sees("This browser saw the seal before the first roll")
    ann.page.get_by_role("rowheader", name="Luck").wait_for()
    ann.check_screen()
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Save the record").click()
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
        (lambda dice: dice.update(seed="0"), "not the one that was sealed"),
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


def test_a_personal_link_moves_a_seat_to_another_device(arrive, club, pass_time):
    key = Member(club.url, "Bo").invite()
    desk = arrive(f"/game/{key}")
    desk.button("Sit down").click()
    desk.page.locator(".strip").first.wait_for()
    desk.go("/me").button("Show the link").click()
    desk.check_screen()
    phone = arrive(desk.page.get_by_label("Link", exact=True).input_value(), PHONE)
    phone.button("It is mine").click()
    phone.page.get_by_role("link", name="Continue").click()
    expect(phone.page.locator(".strip.near .disc.black")).to_be_visible()
    hand = Hand(phone)
    wait_for(lambda: not hand.act() and phone.page.get_by_text("White to play").count())
    pass_time(130)
    phone.sees("Has left the table")
    phone.sees("Claim the win")
    phone.check_screen()
    phone.button("Claim the win").click()
    phone.sees("White left the table.")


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
    visitor.sees("Black gave up.")
