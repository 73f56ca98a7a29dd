"""A club night in real browsers, run from one phone, with a screen on the wall.

Each browser costs seconds, so only `make soak` gives one to all seven members.
"""

import re
from contextlib import ExitStack

import pytest
from harness.browsing import DESKTOP, Visitor
from harness.clubs import joined
from harness.serving import Member, ServerProcess, mover_at, play_turns
from playwright.sync_api import expect

SMALL_PHONE, SHARED_AT = (360, 640), "http://club.test"
EARLY, LATE = ["Ann", "Bence", "Eleni", "Deniz", "<b>Ivan"], "Gus"


class Phone:
    """A member who uses the pages."""

    def __init__(self, night, name, link):
        self.visitor = visitor = night.arrive(link, SMALL_PHONE)
        visitor.page.get_by_label("Your name").fill(name)
        self.press("Join the club")
        visitor.page.locator(".club-tabs").wait_for()
        secret = visitor.page.evaluate("localStorage['triktrak.secret']")
        self.api = Member(night.server.url, name, secret)

    def press(self, *labels):
        for label in labels:
            self.visitor.button(label).click()

    def enter(self):
        self.visitor.page.get_by_role("link", name="Club night").click()
        self.press("I am playing")

    def claim(self):
        self.press("I won")

    def confirm(self):
        self.press("Confirm")

    def sit_down(self):
        self.press(re.compile("Play online|Go to the table"))
        self.visitor.page.wait_for_url(re.compile("/game/"))

    def leave_the_table(self):
        self.visitor.page.locator(".card.result").wait_for()
        self.visitor.page.get_by_role("link", name="Tournament", exact=True).click()

    def withdraw(self):
        self.press("Withdraw")
        self.visitor.page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()


class Program:
    """A member who does the same through the API."""

    def __init__(self, night, name, link):
        self.api = joined(night.server.url, link.partition("#")[2], name)
        self.path = f"/club/tournaments/{self.api.get('/club/tournaments')[0]['id']}"

    def send(self, deed, has_won=True):
        own = self.api.id
        *_, pairing = (
            each for each in self.api.get(self.path)["pairings"] if own in each["players"]
        )
        players = sorted(pairing["players"], key=lambda each: (each == own) != has_won)
        place = {name: pairing[name] for name in ("round", "board")}
        return self.api.post(f"{self.path}/{deed}", place | {"players": players})

    def enter(self):
        self.api.post(f"{self.path}/entrants/{self.api.id}")

    def claim(self):
        self.send("result")

    def confirm(self):
        self.send("result", has_won=False)

    def sit_down(self):
        self.api.join(self.send("table")["id"])

    def leave_the_table(self):
        pass


class Organiser(Phone):
    def link(self, button):
        self.press(button)
        link = self.visitor.page.get_by_label("Link", exact=True).input_value()
        self.press("Close")
        return link

    def pair(self, button, number):
        """Make a round, and return the names at each of its boards."""
        self.press(button)
        self.visitor.sees(f"Round {number} of 3")
        shown = self.visitor.page.locator(".is-open:visible")
        return [match.locator("bdi").all_inner_texts() for match in shown.all()]

    def name_winner(self, name):
        self.visitor.page.locator(".pairing:visible", has_text=name).click()
        self.press(name)
        self.visitor.page.locator(".victor:visible", has_text=name).wait_for()


class Night(ExitStack):
    def __init__(self, browser):
        super().__init__()
        self.browser, self.visitors = browser, []
        self.serve(0)

    def serve(self, port):
        options = "--port", port, "--url", SHARED_AT, "--club", "Tuesday Tavla"
        self.server = self.enter_context(ServerProcess("serve", *options))

    def first_link(self):
        found = (re.search(r"http\S+/club/join#\w+", line) for line in self.server.process.stdout)
        return next(filter(None, found))[0]

    def arrive(self, link, size):
        visitor = Visitor(self.browser, self.server.url, size, reduced_motion="reduce")
        self.visitors.append(visitor)
        self.callback(visitor.context.close)
        return visitor.go(link.removeprefix(SHARED_AT))


@pytest.fixture
def night(browser):
    with Night(browser) as night:
        yield night
    complaints = [each for visitor in night.visitors for each in visitor.complaints]
    assert [each for each in complaints if not re.search("ERR_(CONN|EMPTY)", str(each))] == []


@pytest.mark.parametrize(
    ("other", "turns"), [(Program, 0), pytest.param(Phone, 10_000, marks=pytest.mark.soak)]
)
def test_a_swiss_with_a_latecomer_a_leaver_a_wrong_result_and_a_restart(night, other, turns):
    olga = Organiser(night, "Olga", night.first_link())
    invitation, page = olga.link("Invite"), olga.visitor.page
    page.get_by_role("link", name="Tournaments").click()
    olga.press("New tournament")
    page.get_by_role("combobox", name="Game").select_option("hypergammon")
    page.get_by_label("Points to win").fill("1")
    page.get_by_label("Seed the draw by rating").check()
    olga.press("Save")
    olga.press("Make the draw")
    olga.visitor.sees("A round needs at least two players")
    olga.visitor.complaints.clear()
    page.get_by_role("checkbox", name="Olga").check()
    expect(page.locator("main")).not_to_contain_text("at least two players")
    wall = night.arrive(olga.link("Wall screen"), DESKTOP)
    early = [(Phone if name == "Ann" else other)(night, name, invitation) for name in EARLY]
    ids = {each["name"]: each["id"] for each in olga.api.get("/club/roster")}
    for length, member in zip((25, 15, 9, 5, 1), early, strict=True):
        member.enter()
        earlier = {"winner": ids[member.api.name], "loser": ids["Olga"], "length": length}
        olga.api.post("/club/results", earlier | {"day": "2025-01-07", "rules": "hypergammon"})
    olga.visitor.sees("Players entered: 6")

    ann, bence, eleni, deniz, ivan = early
    first = olga.pair("Make the draw", 1)
    assert first == [["Ann", "Deniz"], ["Bence", "<b>Ivan"], ["Eleni", "Olga"]]
    bence.claim()
    ivan.confirm()
    eleni.claim()
    olga.confirm()  # wrongly
    ann.sit_down()
    deniz.sit_down()
    other(night, LATE, invitation)
    olga.press("Players")
    page.get_by_role("checkbox", name=LATE).check()
    olga.press("Close")
    for words in (LATE, "Online"):
        wall.sees(words)

    table = ann.visitor.page.url.rpartition("/")[2]
    ann.visitor.page.locator(".board").wait_for()
    night.server.kill()
    for visitor in (wall, ann.visitor):
        visitor.sees("not responding")
    night.serve(night.server.url.rpartition(":")[2])
    for visitor in (ann.visitor, olga.visitor):
        expect(visitor.page.locator("#app")).not_to_contain_text("not responding")
    while mover_at(table, ann.api, deniz.api)[0] is not ann.api:
        play_turns(table, deniz.api, turns=1)
    ann.visitor.play_any()
    if not play_turns(table, ann.api, deniz.api, turns=turns)["is_over"]:
        mover_at(table, ann.api, deniz.api)
        deniz.api.act(table, "forfeit").raise_for_status()
    for member in (ann, deniz):
        member.leave_the_table()
    end = ann.api.get(f"/tables/{table}")
    wins = [end["setup"]["seats"][end["result"]["winner"]]["name"], "Bence", "Olga"]
    olga.name_winner("Olga")
    expect(wall.page.locator(".victor bdi")).to_have_text(wins)

    second = sorted(olga.pair("Pair round 2", 2), key=lambda names: "Ann" not in names)
    [bye] = {"Olga", *EARLY} - {name for names in second for name in names}
    assert bye not in [*wins, "Ann"]
    ann.withdraw()
    for names in second[1:]:
        olga.name_winner(names[0])
    third = sorted(olga.pair("Pair round 3", 3), key=lambda names: "Olga" not in names)
    assert len(third) == 3 and not any("Ann" in names for names in third)
    assert len({frozenset(names) for names in first + second + third}) == 9
    olga.claim()
    page.locator(".own-match").wait_for(state="detached")
    for names in third[1:]:
        olga.name_winner(names[0])
    olga.press("Finish the tournament")

    wins += [bye, *({*second[0]} - {"Ann"}), "Olga"]
    wins += [names[0] for names in second[1:] + third[1:]]
    wall.sees("First place")
    rows = wall.page.locator(".standings tbody tr").all()
    shown = {
        row.locator("bdi").inner_text(): int(row.locator("strong").inner_text()[0]) for row in rows
    }
    assert shown == {name: wins.count(name) for name in ("Olga", LATE, *EARLY)}
    assert [*shown.values()] == sorted(shown.values(), reverse=True)
    assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    wall.page.emulate_media(media="print")
    expect(wall.page.locator(".pairing:visible")).to_have_count(10)
    results = olga.api.get("/club/results")[: -len(EARLY)]
    assert [each["state"] for each in results] == ["counted"] * 8
    assert [each["table"] for each in results if each["table"]] == [table]
    assert [each["kind"] for each in olga.api.get("/club/log")] == ["corrected"]
