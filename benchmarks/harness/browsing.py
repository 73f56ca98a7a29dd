"""The board as a person uses it: by finger, by mouse and by key."""

import copy
import json
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from .needs import ROOT, need

PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (390, 844), (844, 390), (1440, 900)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text("utf-8")
_SETTLE = """document.fonts.ready.then(() =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"""
_BYTES_BEFORE_THE_GAME = """document.fonts.ready.then(() => {
    const all = performance.getEntries().filter((each) => each.transferSize);
    const game = all.find(({ name }) => /game.js|later.css/.test(name))?.startTime ?? Infinity;
    return all
        .filter(({ name, startTime }) => startTime < game || name.endsWith(".woff2"))
        .reduce((sum, each) => sum + each.transferSize, 0);
})"""
_NOTE_CLICKS = "addEventListener('click', (event) => (window.clickedAt = event.timeStamp), true)"
_OUTWAIT_A_DOUBLE_TAP = """new Promise((done) =>
    setTimeout(done, Math.max((window.clickedAt ?? -400) + 400 - performance.now(), 0)))"""
_NEXT_THING_TO_DO = """() => {
    const has = (selector) => document.querySelector(selector);
    if (has(".card.result")) return "over";
    if (has(".dice-button.whole")) return "confirm";
    return has(".place.ready")?.dataset.place;
}"""
_REQUEST = """async ([route, inputs]) => {
    const api = new URL("api.js", document.querySelector("script[type=module][src]").src);
    return (await import(api)).request(route, inputs);
}"""
# These two know the layout of ui/device/storage.js.
_STORE_DATABASE = """if (location.host) {
    const request = indexedDB.open(`triktrak ${location.pathname}`, 1);
    request.onsuccess = () => request.result.close();
    request.onupgradeneeded = () => {
        const file = Uint8Array.from(atob("%s"), (letter) => letter.charCodeAt());
        request.result.createObjectStore("header").put({ generation: 1, size: file.length }, 0);
        const blocks = request.result.createObjectStore("blocks", { keyPath: "at" });
        blocks.createIndex("generation", "generation");
        for (let at = 0; at * 32768 < file.length; at++)
            blocks.put({ at, generation: 1, bytes: file.slice(at * 32768, (at + 1) * 32768) });
    };
}"""
_READ_DATABASE = """async () => {
    const result = (request) =>
        new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open(`triktrak ${location.pathname}`));
    const blocks = await result(database.transaction("blocks").objectStore("blocks").getAll());
    database.close();
    return blocks.map(({ bytes }) => btoa(String.fromCharCode(...new Uint8Array(bytes))));
}"""

expect.set_options(timeout=60_000)


class Visitor:
    """A browser of its own. `complaints` are its console's errors, and requests to other hosts."""

    def __init__(self, browser, url, size=DESKTOP, settings=(), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            base_url=url, viewport=viewport, has_touch=size != DESKTOP, **options
        )
        self.context.set_default_timeout(60_000)
        wanted = json.dumps(json.dumps({"speed": "instant", **dict(settings)}))
        self.context.add_init_script(
            f"if (location.host) localStorage['triktrak.settings'] ??= {wanted}"
        )
        self.context.add_init_script(_NOTE_CLICKS)
        self.complaints = []
        self.context.on("console", lambda message: self.complaints.append(message.text))
        self.context.on("weberror", lambda error: self.complaints.append(error.error))
        own = (url, "blob:", "data:")
        self.context.on("request", lambda r: r.url.startswith(own) or self.complaints.append(r.url))
        self.page = self.context.new_page()

    def go(self, path):
        self.page.goto(path)
        return self

    def new_tab(self):
        """Return a visitor who has another tab of the same browser."""
        other = copy.copy(self)
        other.page = self.context.new_page()
        return other

    def request(self, route, **inputs):
        """Call a route like `GET /tables/{key}` as the page does, and return the answer."""
        return self.page.evaluate(_REQUEST, [route, inputs])

    def button(self, name):
        """Locate a button, once pressing it can no longer count as a double tap."""
        self.page.evaluate(_OUTWAIT_A_DOUBLE_TAP)
        return self.page.get_by_role("button", name=name, exact=True, disabled=False)

    def choose(self, rules=None, opponent=None, **terms):
        """Set up a game on the first page. Other terms go by their labels, like `Clock`."""
        for group, value in (("rules", rules), ("opponent", opponent)):
            if value:
                self.page.locator(f"[name={group}][value='{value}']").check()
        if terms and not self.page.locator(".fold").evaluate("(fold) => fold.open"):
            self.page.locator(".fold summary").click()
        for label, value in terms.items():
            self.page.get_by_role("combobox", name=label.replace("_", " ")).select_option(value)
        return self

    def place(self, place):
        """Locate a place once a person may move. Until then the board ignores every touch."""
        self.page.locator(".dice-button").wait_for()
        return self.page.locator(f"[data-place='{place}']")

    def checkers(self, place, colour="white"):
        return self.page.locator(f".checker.{colour}[data-at='{place}']")

    def sees(self, words):
        expect(self.page.locator("#app")).to_contain_text(words)

    def hears(self, words):
        expect(self.page.get_by_role("log")).to_contain_text(words)

    def middle(self, place):
        box = self.place(place).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, kind, *spots):
        if not hasattr(self, "_screen"):
            self._screen = self.context.new_cdp_session(self.page)
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots})

    def drag(self, source, target=None):
        """Drag with a finger. With no target, drag to the last of the landings that are shown."""
        self.touch("touchStart", self.middle(source))
        target = target or self.page.locator(".landing").last.get_attribute("data-at")
        self.touch("touchMove", self.middle(target))
        self.touch("touchEnd")

    def play_any(self):
        """Make any play in a game with no cube, and return True; or False if the game is over."""
        page = self.page
        while (task := page.wait_for_function(_NEXT_THING_TO_DO).json_value()) != "over":
            if task == "confirm":
                plays = page.locator(".record li").count()
                page.locator(".dice-button").dispatch_event("click")
                page.locator(".record li").nth(plays).wait_for(state="attached")
                return True
            page.locator(f"[data-place='{task}']").dispatch_event("click")
        return False

    def tab_to(self, selector):
        for _ in range(30):
            if self.page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the Tab key never reaches {selector}")

    def first_page_bytes(self):
        """Return what the first page took, with headers and fonts, but not the game's own code."""
        self.page.locator(".play").wait_for()
        return self.page.evaluate(_BYTES_BEFORE_THE_GAME)

    def check_screen(self):
        assert not (faults := self.layout_faults() + self.axe_faults()), faults

    def layout_faults(self):
        """List the text and the controls that are cut off, or lie on each other."""
        self.page.locator("main").wait_for()
        self.page.evaluate(_SETTLE)
        return self.page.evaluate(_LAYOUT_FAULTS)

    def axe_faults(self):
        need("npm's axe-core", AXE.exists())
        self.page.evaluate("scrollTo(0, 0)")  # or a link may be half under a bar that stays in view
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8") + ";null")
        found = self.page.evaluate(
            "axe.run({preload: false, resultTypes: ['violations'],"
            " rules: {'target-size': {enabled: true}}})"
        )
        return [
            (fault["id"], node["html"][:150], node["failureSummary"])
            for fault in found["violations"]
            for node in fault["nodes"]
        ]


class SiteVisitor(Visitor):
    """A visitor of the site that needs no server."""

    def go(self, path):
        """Show a path. If the site is open already, it is not loaded again."""
        return super().go(f"./#{path}")

    def start_with_database(self, path):
        """Have the browser store a copy of an SQLite file, before the site first starts."""
        with closing(sqlite3.connect(path)) as database:
            content = bytearray(database.serialize())
        content[18:20] = 1, 1  # this says that there is no write-ahead log, which a browser lacks
        self.context.add_init_script(_STORE_DATABASE % b64encode(content).decode())

    def stored_database(self):
        """Return the bytes of the SQLite file that the browser has stored."""
        return b"".join(map(b64decode, self.page.evaluate(_READ_DATABASE)))
