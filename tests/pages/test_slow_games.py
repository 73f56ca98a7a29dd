"""Slow games in a browser: the mark, the list, what was missed, and the next table."""

import json
import re

from harness.browsing import PHONE
from harness.serving import Member, mover_at, play_until_turn_of, wait_for
from playwright.sync_api import expect

NOTE_BADGES = "navigator.setAppBadge = async (count) => void (window.badge = count)"


def test_a_player_comes_back_to_the_games_that_wait(arrive, club, pass_time):
    bo = arrive("/turns", PHONE)
    page, ann = bo.page, Member(club.url, "Ann")
    bo.context.add_init_script(NOTE_BADGES)
    bo.button("Start a slow game").click()
    bo.choose(rules="portes", Length="to_points")
    bo.sees("The clock stops while the server is down.")
    bo.button("Invite a friend").click()
    bo.sees("Send this link")
    bo.sees("3 days a move")
    match = page.url.rpartition("/")[2]
    own = Member(club.url, secret=bo.request("POST /me", body={})["secret"])
    page.goto("about:blank")

    ann.join(match)
    play_until_turn_of(own, ann, match)
    own.act(match, "resign", points=1).raise_for_status()
    ann.act(match, "accept").raise_for_status()
    wait_for(lambda: ann.get(f"/tables/{match}")["awaited"])
    ann.post(f"/tables/{match}/say", {"phrase": "thanks"})
    play_until_turn_of(own, ann, match)
    play_until_turn_of(own, ann, single := ann.invite(own, {"clock": "one_day"}, to_games=1))

    def move(key):
        while mover_at(key, own, ann)[0] is own:  # again, if the reply is forced
            bo.play_any()

    def is_marked(count):
        expect(page).to_have_title(re.compile(rf"^\({count}\) " if count else r"^[^(]"))
        icon = page.locator("link[rel=icon]").get_attribute("href")
        assert (f">{count}<" in club.http.get(icon.replace(club.reach.url, "")).text) == bool(count)
        return page.evaluate("badge") == count

    bo.go("/").sees("It is your turn at 2 tables.")
    assert is_marked(2) and page.locator("nav a[title]").count() == 1
    page.get_by_role("link", name="Your games").click()
    expect(page.locator(".own .clock")).to_have_text(
        [re.compile("^(1 day|23 hr)"), re.compile("^[23] days")]
    )
    page.locator("a.own").first.click()
    move(single)
    assert is_marked(1)
    bo.button("Next table (1)").click()
    bo.sees("Ann won 1 point")
    bo.sees("Thank you.")
    bo.button("Next game").click()
    move(match)
    assert is_marked(0)
    bo.button("Your games").click()
    expect(page.locator(".due")).to_contain_text(["Their move"] * 2)
    assert not page.locator(".back-to-table").count()

    pass_time(25 * 3600)
    wait_for(lambda: [each["id"] for each in ann.get("/turns")] == [match], pause=0.3)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bo.sees("Lately finished")
    assert own.get(f"/tables/{single}")["result"] == {"winner": "black", "cause": "time"}

    found = bo.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not found["errors"]
    for icon in json.loads(found["data"])["icons"]:
        assert club.http.get(icon["src"]).content.startswith(b"\x89PNG")
