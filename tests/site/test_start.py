"""What a visitor sees until Python has started, and when it cannot."""

import re
import struct

import pytest
from harness.browsing import PHONE, SiteVisitor
from playwright.sync_api import expect

PLACES = "[...document.querySelectorAll('main *')].map((it) => it.getBoundingClientRect().top)"


@pytest.mark.soak
def test_pages_are_drawn_without_python_and_a_failed_download_is_tried_again(visit, host):
    host.compresses, host.failing = True, {"service.pack"}
    visitor = visit("/", PHONE, locale="ru-RU", settings={"language": "ru"})
    page = visitor.page
    visitor.sees("Не удалось загрузить")
    names = [name for name, _ in host.sent]
    worker = next(at for at, name in enumerate(names) if name.endswith("app-worker.js"))
    assert sum(size for _, size in host.sent[:worker]) < 200_000
    assert not any(name.endswith((".pack", ".wasm", ".safetensors")) for name in names[:worker])
    visitor.check_screen()

    visitor.button("Настройки").click()
    page.locator("dialog select").first.select_option("en")
    visitor.sees("triktrak still needs the network to start")
    visitor.check_screen()
    visitor.button("Close").click()
    visitor.go("/learn/blocks").page.locator(".dice-button").wait_for()
    expect(page.locator(".notice")).to_have_count(0)

    visitor.go("/").sees("could not be loaded")
    before = page.evaluate(PLACES)
    host.failing = set()
    visitor.complaints.clear()
    visitor.button("Try again").click()
    visitor.hears("Starting…")
    expect(page.locator(".notice")).to_have_count(0)
    assert page.evaluate(PLACES) == before
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None

    visitor.go("/game/nosuchgame").sees("no such game")
    page.evaluate("() => { window.calls = 0; Worker.prototype.postMessage = () => calls++; }")
    page.wait_for_timeout(2500)  # a retry would have come within two seconds
    assert page.evaluate("calls") == 0


@pytest.mark.soak
def test_a_first_page_that_did_not_arrive_offers_a_reload(visit, host):
    for missing in ("pages/home.js", "answers/options.json"):
        host.failing = {missing, "app-worker.js"}
        visitor = visit("/learn")
        expect(visitor.page.get_by_role("alert")).to_contain_text("could not be loaded")
        host.failing = {"app-worker.js"}
        visitor.button("Try again").click()
        visitor.sees("Learn the rules")
        visitor.context.close()
        visitor.complaints.clear()


@pytest.mark.parametrize(
    ("script", "lacking"),
    [
        (
            "delete window.DecompressionStream; delete Navigator.prototype.locks",
            ["Web Locks", "DecompressionStream"],
        ),
        ("WebAssembly.validate = (code) => !code.includes(253)", ["WebAssembly SIMD"]),
        (
            "Worker = function () {}; delete HTMLScriptElement.supports",
            ["Module workers", "Import maps"],
        ),
    ],
)
def test_an_old_browser_is_told_what_it_lacks(browser, host, script, lacking):
    visitor = SiteVisitor(browser, host.url, PHONE, locale="hu-HU")
    visitor.context.add_init_script(script)
    visitor.go("/")
    expect(visitor.page.get_by_role("alert")).to_contain_text("hiányzik belőle")
    expect(visitor.page.get_by_role("listitem")).to_have_text(lacking)
    visitor.check_screen()
    visitor.context.close()
    assert [name for name, _ in host.sent if name.startswith("files/") and "png" not in name] == []


def test_the_page_says_why_it_cannot_run_from_a_file_or_without_scripts(browser, host):
    with browser.new_context() as context:
        (page := context.new_page()).goto((host.folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("needs a secure address")
    (words,) = re.findall("<noscript.*</noscript>", (host.folder / "index.html").read_text("utf-8"))
    assert "needs JavaScript" in words and "triktrak play" not in words


def test_what_needs_a_server_is_not_offered(visit, host):
    host.failing = {"app-worker.js"}
    visitor = visit("/", settings={"newGame": {"opponent": "link"}})
    visitor.button("Play triktrak").wait_for()
    expect(visitor.page.locator("[name=opponent][value=friend]")).to_have_count(1)
    expect(visitor.page.locator("[name=opponent][value=link], a[href$=lobby]")).to_have_count(0)
    for path in ("/lobby", "/me"):
        visitor.go("/learn").sees("Learn the rules")
        visitor.go(path).sees("needs a triktrak server")
    visitor.complaints.clear()


def test_the_manifest_names_icons_within_the_folder(visit, host):
    visitor = visit("/learn")
    found = visitor.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == host.url
    icons = {icon["url"]: icon["sizes"] for icon in found["manifest"]["icons"]}
    icons[visitor.page.locator("[rel=apple-touch-icon]").evaluate("it => it.href")] = "180x180"
    assert sorted(icons.values()) == ["180x180", "192x192", "512x512", "512x512"]
    for url, size in icons.items():
        png = (host.folder / url.removeprefix(host.url)).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == size
