"""What a person has done on the site outlasts the network, the browser and a full disk."""

from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest
from harness.needs import shared
from harness.serving import wait_for
from playwright.sync_api import Error, expect
from records import SHORT

from triktrak.store.series import SeriesRepository
from triktrak.store.sqlite import SqliteFile

RUSSIAN = SHORT.replace("Ann", "Анна Петрова").replace("Bo ", "Борис Иванов ").encode("cp1251")
IMPORT = """async (text) => {
    const api = new URL("api.js", document.querySelector("script[type=module][src]").src);
    (await import(api)).request("POST /matches", { body: new Blob([text]) });
}"""


def choose_file(visitor, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.go("/analyse").page.get_by_label("Choose files").set_input_files(file)


def sees_a_whole_review(visitor):
    visitor.sees("Analysed by triktrak engine")
    expect(visitor.page.locator("progress")).to_have_count(0)


def sit_down(visitor):
    """Begin a game for two at one screen, and return its ID."""
    key = visitor.request("POST /tables", body={"seats": {"white": {}, "black": {}}})["id"]
    visitor.go(f"/game/{key}")
    return key


def stored_plays(visitor, key, folder):
    """Count a game's plays in what the browser has stored. Opening the file checks all of it."""
    (path := folder / "copy.sqlite").write_bytes(visitor.stored_database())
    with closing(SqliteFile(path)) as database:
        return len(SeriesRepository(database).load(key).game.plays)


def test_a_match_and_its_files_are_there_after_a_restart_with_no_network(visit, host, profile):
    visitor = visit("/", browser=profile)
    page = visitor.page
    visitor.choose(Length="to_points")
    page.get_by_label("Points to win").fill("2")
    visitor.button("Play triktrak").click()
    while True:
        while visitor.play_any():
            pass
        if not visitor.button("Next game").count():
            break
        visitor.button("Next game").click()
        page.locator(".card.result").wait_for(state="detached")
    game, result = urlsplit(page.url).fragment, page.locator(".card.result h2").inner_text()
    choose_file(visitor, "russian.mat", RUSSIAN)
    visitor.sees("Анна Петрова – Борис Иванов")
    sees_a_whole_review(visitor)
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
    visitor.context.close()
    host.stop()

    visitor = visit("/history", browser=profile)
    visitor.sees("to 2 points")
    expect(visitor.go(game).page.locator(".card.result h2")).to_have_text(result)
    visitor.go("/analyse").page.locator(".listed", has_text="Анна").click()
    visitor.sees("Анна Петрова – Борис Иванов")
    visitor.sees("The worst mistakes")
    choose_file(visitor, "short.xg", shared("inputs/xg-passed-beaver.xg").read_bytes())
    sees_a_whole_review(visitor)
    visitor.go("/").button("Play triktrak").click()
    assert visitor.play_any() and visitor.play_any()


@pytest.mark.soak
def test_two_tabs_work_at_once_and_one_that_is_killed_loses_nothing(visit, tmp_path):
    first = visit("/")
    tabs = {"Ann": first, "Cy": first.new_tab().go("/")}
    keys = {name: sit_down(tab) for name, tab in tabs.items()}
    # Neither import is awaited, so the reviews are written between the plays of both tabs.
    for name, tab in tabs.items():
        tab.page.locator(".place.ready").first.wait_for()
        tab.page.evaluate(IMPORT, SHORT.replace("Ann", name))
    for _ in range(8):
        for tab in tabs.values():
            tab.play_any()
    wait_for(
        lambda: [each["is_final"] for each in first.request("GET /matches")] == [True, True],
        pause=0.5,
    )

    victim = tabs["Cy"]
    victim.play_any()
    shown = {name: tab.page.locator(".record li").count() for name, tab in tabs.items()}
    with victim.page.expect_event("crash"), suppress(Error):
        victim.page.goto("chrome://kill")
    for name, key in keys.items():
        assert stored_plays(first, key, tmp_path) >= shown[name] >= 8
    expect(first.go("/history").page.locator(".listed")).to_have_count(2)
    first.go(f"/game/{keys['Cy']}").page.locator(".record li").nth(shown["Cy"] - 1).wait_for()
    assert first.play_any()


@pytest.mark.soak
def test_with_no_room_left_a_play_is_refused_and_nothing_is_lost(visit, profile, tmp_path):
    visitor = visit("/", browser=profile)
    key = sit_down(visitor)
    visitor.play_any()
    # Once Chromium has written something, it remembers for a while how much room there was.
    visitor.context.close()
    visitor = visit("/learn", browser=profile)
    page, tools = visitor.page, visitor.context.new_cdp_session(visitor.page)
    origin = {"origin": page.evaluate("location.origin")}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    visitor.go(f"/game/{key}")
    while not page.locator(".dice-button.whole").count():
        page.locator(".place.ready").first.click()
    visitor.button("Confirm").click()
    visitor.sees("no room left")
    assert stored_plays(visitor, key, tmp_path) == 1
    tools.send("Storage.overrideQuotaForOrigin", origin)
    visitor.play_any()
    assert stored_plays(visitor, key, tmp_path) == 2
