"""A club night in real browsers, run from one phone, with a screen on the wall."""

import re
from contextlib import ExitStack

import pytest
from harness.browsing import DESKTOP, Visitor
from harness.serving import Member, ServerProcess, play_turns, wait_for
from playwright.sync_api import expect

SMALL_PHONE = (360, 640)
EARLY, LATE = ["Ann", "Bence", "Eleni", "Deniz", "<b>Ivan"], "Gus"


class Night(ExitStack):
    def __init__(self, browser):
        super().__init__()
        self.browser, self.visitors = browser, {}
        self.server = self.serve(0)

    def serve(self, port):
        options = "--port", port, "--url", "http://club.test", "--club", "Tuesday Tavla"
        return self.enter_context(ServerProcess("serve", *options))

    def restart(self):
        self.server.kill()
        self.visitors["wall"].sees("not responding")
        self.server = self.serve(self.server.url.rpartition(":")[2])

    def arrive(self, name, link, size=SMALL_PHONE):
        self.visitors[name] = visitor = Visitor(self.browser, self.server.url, size)
        self.callback(visitor.context.close)
        return visitor.go(link.removeprefix("http://club.test"))

    def join(self, name, link):
        visitor = self.arrive(name, link)
        visitor.page.get_by_label("Your name").fill(name)
        visitor.button("Join the club").click()
        visitor.page.locator(".club-tabs").wait_for()
        return visitor

    def program_of(self, name):
        secret = self.visitors[name].page.evaluate("localStorage['triktrak.secret']")
        return Member(self.server.url, name, secret)


@pytest.fixture
def night(browser):
    with Night(browser) as night:
        yield night
    complaints = [each for visitor in night.visitors.values() for each in visitor.complaints]
    assert [each for each in complaints if "ERR_CONNECTION" not in str(each)] == []


def shared_link(organiser, button):
    organiser.button(button).click()
    link = organiser.page.get_by_label("Link", exact=True).input_value()
    organiser.button("Close").click()
    return link


def open_matches(visitor, number):
    visitor.sees(f"Round {number} of 3")
    shown = visitor.page.locator(".tournament-round:not(.on-paper) .is-open")
    return [match.locator("bdi").all_inner_texts() for match in shown.all()]


def name_winner(organiser, name):
    organiser.page.locator(".pairing:visible", has_text=name).click()
    organiser.button(name).click()
    organiser.page.locator(".victor:visible", has_text=name).wait_for()


def set_playing(organiser, name, is_playing):
    organiser.button("Players").click()
    organiser.page.get_by_role("checkbox", name=name).set_checked(is_playing)
    organiser.button("Close").click()


def test_a_swiss_with_a_latecomer_a_leaver_a_wrong_result_and_a_restart(night):
    output, phones = iter(night.server.process.stdout), night.visitors
    found = (re.search(r"http\S+/club/join#\w+", line) for line in output)
    olga = night.join("Olga", next(filter(None, found))[0])
    invitation = shared_link(olga, "Invite")
    olga.page.get_by_role("link", name="Tournaments").click()
    olga.button("New tournament").click()
    olga.page.get_by_role("combobox", name="Game").select_option("hypergammon")
    olga.page.get_by_label("Points to win").fill("1")
    olga.button("Save").click()
    olga.page.get_by_role("checkbox", name="Olga").check()
    wall = night.arrive("wall", shared_link(olga, "Wall screen"), DESKTOP)
    for name in EARLY:
        night.join(name, invitation).page.get_by_role("link", name="Club night").click()
        phones[name].button("I am playing").click()
    olga.sees("Players entered: 6")
    olga.button("Make the draw").click()

    # Round 1: a match online, one that its players report, and the organiser's own.
    online, reported, own = sorted(open_matches(olga, 1), key=lambda names: "Olga" in names)
    phones[reported[0]].button("I won").click()
    phones[online[0]].button("Play online").click()
    phones[reported[1]].button("Confirm").click()
    phones[online[1]].button("Go to the table").click()
    for name in online:
        phones[name].page.locator(".board").wait_for()
    name_winner(olga, own[1])
    night.join(LATE, invitation)
    set_playing(olga, LATE, True)
    for words in (LATE, "Online"):
        wall.sees(words)

    night.restart()
    players = [phones[name] for name in online]
    [mover] = wait_for(lambda: [p for p in players if p.page.locator(".place.ready").count()])
    expect(mover.page.locator("#app")).not_to_contain_text("not responding")
    mover.play_any()
    table = players[0].page.url.rpartition("/")[2]
    end = play_turns(table, *map(night.program_of, online))
    winner = end["setup"]["seats"][end["result"]["winner"]]["name"]
    for player in players:
        player.page.locator(".card.result").wait_for()
        player.page.go_back()
    wins = [winner, reported[0], own[0]]
    name_winner(olga, own[0])  # the wrong name was tapped before
    expect(wall.page.locator(".victor bdi")).to_have_count(3)
    wall.page.locator(".victor", has_text=own[0]).wait_for()
    assert sorted(wall.page.locator(".victor bdi").all_inner_texts()) == sorted(wins)

    # Round 2: seven players and a bye. Somebody goes home, which is a walkover.
    olga.button("Pair round 2").click()
    second = sorted(open_matches(olga, 2), key=lambda names: "Olga" in names or LATE in names)
    [bye] = {"Olga", *EARLY} - {name for names in second for name in names}
    leaver, stayer = second[0]
    phones[leaver].button("Withdraw").click()
    phones[leaver].page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
    for names in second[1:]:
        name_winner(olga, names[0])
    olga.button("Pair round 3").click()
    third = open_matches(olga, 3)
    assert len(third) == 3 and leaver not in {name for names in third for name in names}
    assert len({frozenset(names) for names in (online, reported, own, *second, *third)}) == 9
    for names in third:
        name_winner(olga, names[0])
    olga.button("Finish the tournament").click()

    wins += [bye, stayer, *(names[0] for names in second[1:] + third)]
    wall.sees("First place")
    rows = wall.page.locator(".standings tbody tr").all()
    shown = {row.locator("bdi").inner_text(): row.locator("strong").inner_text() for row in rows}
    counts = {name: int(score[0]) for name, score in shown.items()}
    assert counts == {name: wins.count(name) for name in ("Olga", LATE, *EARLY)}
    assert [*counts.values()] == sorted(counts.values(), reverse=True)
    assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    wall.page.emulate_media(media="print")
    expect(wall.page.locator(".pairing:visible")).to_have_count(10)
    organiser = night.program_of("Olga")
    results = organiser.get("/club/results")
    assert [each["state"] for each in results] == ["counted"] * 8
    assert [each["table"] for each in results if each["table"]] == [table]
    assert [each["kind"] for each in organiser.get("/club/log")] == ["corrected"]
