"""The site as an app: its nets in flight mode, its updates, and its storage."""

import json

import pytest
from harness.browsing import PHONE, SiteVisitor
from harness.needs import ROOT
from playwright.sync_api import expect

from triktrak.rules.variants import RULESETS

CACHED = """async () => {
    const [name] = await caches.keys();
    return (await (await caches.open(name)).keys()).map((request) => request.url);
}"""
LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return worker.state;
}"""
FOLDER = "new URL('.', document.querySelector('script[type=module]').src).href"


def install(visitor):
    """Do what a game or an idle page does after a while, and wait until it is done."""
    visitor.page.locator("h1").wait_for()
    visitor.page.evaluate("import('host-parts').then((parts) => parts.afterGameBegins())")
    visitor.page.evaluate(
        "new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve()))"
    )


def nets(visitor):
    urls = visitor.page.evaluate(CACHED)
    return sorted(url.split("/")[-1][13:-12] for url in urls if url.endswith(".safetensors"))


@pytest.fixture
def next_version(host, tmp_path, monkeypatch):
    """A folder with another build, in which the pages and fevga's net have other names."""
    monkeypatch.syspath_prepend(ROOT)
    from sitebuild.page import with_app

    def files(folder, pattern):
        found = (path for path in folder.glob(pattern) if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}

    site = files(host.folder, "files/**/*")
    ui = files(next(host.folder.glob("ui-*")), "**/*") | files(ROOT / "ui", "**/*")
    listed = json.loads(ui["files.json"])
    net = listed["lazy"][listed["nets"]["fevga"][0]]
    old, net["url"] = net["url"], "files/000000000000-fevga.safetensors"
    site[net["url"]], ui["files.json"] = site.pop(old), json.dumps(listed).encode()
    on_demand = {url for url in site if url.endswith(".safetensors")}
    for name, content in with_app(site, ui, on_demand).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_each_game_has_its_nets_listed(host):
    listed = json.loads(next(host.folder.glob("ui-*/files.json")).read_bytes())["nets"]
    assert all(listed[name] for name in RULESETS)
    assert listed["tavli"] == listed["portes"] + listed["plakoto"] + listed["fevga"]


@pytest.mark.soak
def test_a_missing_net_is_named_in_flight_mode_and_one_tap_fetches_them_all(visit, host):
    visitor = visit("/", PHONE)
    install(visitor)
    assert nets(visitor) == ["backgammon", "triktrak"]
    host.stop()
    visitor.choose("fevga")
    visitor.sees("The bot for Fevga is not on this device yet")
    visitor.button("Settings").click()
    visitor.sees("with the bots that are ticked")
    visitor.page.get_by_role("button", name="Download all bots (1.5 MB)").click()
    visitor.sees("The download failed")
    visitor.check_screen()

    host.start()
    visitor.button("Download all bots (1.5 MB)").click()
    visitor.sees("Everything works with no network")
    assert len(nets(visitor)) == 6
    host.stop()
    visitor.complaints.clear()
    visitor.button("Close").click()
    visitor.button("Play fevga").click()
    visitor.page.locator(".dice-button").wait_for()
    visitor.button("Hint").click()
    visitor.page.locator(".arrow").first.wait_for(state="attached")
    visitor.go("/position").button(".png").wait_for()  # the page is still that of the first visit


@pytest.mark.soak
def test_a_new_version_installs_whole_and_waits_for_its_turn(visit, host, next_version):
    visitor = visit("/", PHONE)
    page = visitor.page
    visitor.choose("fevga")
    visitor.button("Play fevga").click()
    page.locator(".dice-button").wait_for()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    game, old, old_files = page.url, page.evaluate(FOLDER), page.evaluate(CACHED)

    host.folder, host.failing = next_version, {"pages/drill.js"}
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    host.failing = set()
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    page.reload()
    page.locator(".dice-button").wait_for()
    expect(page.locator(".notice")).to_have_count(0)
    assert page.evaluate(FOLDER) == old
    assert set(old_files) < set(page.evaluate(CACHED))

    other = visitor.new_tab().go("/learn")
    other.request("GET /matches")  # Chromium changes workers only once the page has its files
    other.button("Update").click()
    other.sees("open in another tab")
    other.check_screen()
    page.close()
    host.stop()
    with other.page.expect_navigation():
        other.button("Update").click()
    assert other.page.evaluate(FOLDER) != old
    cached = other.page.evaluate(CACHED)
    assert not any(url.startswith(old) for url in cached)
    assert nets(other) == ["backgammon", "fevga", "triktrak"]
    assert f"{host.url}files/000000000000-fevga.safetensors" in cached
    other.page.goto(game)
    other.page.locator(".dice-button").wait_for()
    visitor.complaints.clear()


@pytest.mark.soak
def test_persistence_is_asked_for_with_the_first_game_and_a_refusal_is_told(browser, host):
    visitor = SiteVisitor(browser, host.url, PHONE)
    visitor.context.add_init_script("""
        window.asked = 0;
        navigator.storage.persist = async () => !++asked;
        navigator.storage.estimate = async () => ({quota: 1e9, usage: window.usage ?? 0});
    """)
    page = visitor.go("/").page
    assert visitor.request("GET /games") == []
    assert page.evaluate("asked") == 0
    visitor.button("Play triktrak").click()
    page.locator(".dice-button").wait_for()
    assert page.evaluate("asked") == 1
    visitor.go("/history").sees("has not promised to keep your games")
    visitor.check_screen()
    with page.expect_download() as download:
        visitor.button("Back up").click()
    assert download.value.suggested_filename.endswith(".triktrak")
    expect(page.locator(".notice")).to_have_count(0)

    page.evaluate("window.usage = 0.99e9")
    visitor.go("/").button("Play triktrak").click()
    page.locator(".dice-button").wait_for()
    visitor.go("/history").sees("has little room left")
    assert page.evaluate("asked") == 1
    visitor.context.close()
    assert visitor.complaints == []
