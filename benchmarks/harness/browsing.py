"""The board as a person uses it: by finger, by mouse and by key."""

import copy
import json
import time

from playwright.sync_api import expect

from .needs import ROOT, need

PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (390, 844), (844, 390), (1440, 900)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_TOO_WIDE = """[...document.querySelectorAll("html, .button, .messages, dialog")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.innerText)"""
_REQUEST = """async ([route, inputs]) => {
    const api = new URL("api.js", document.querySelector("script[type=module][src]").src);
    return (await import(api)).request(route, inputs);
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
        time.sleep(0.4)  # any sooner after the last, and pressing it could count as a double tap
        return self.page.get_by_role("button", name=name, exact=True, disabled=False)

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

    def tab_to(self, selector):
        for _ in range(30):
            if self.page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the Tab key never reaches {selector}")

    def check_screen(self):
        """Check that nothing scrolls sideways, no words are cut, and axe-core finds no fault."""
        need("npm's axe-core", AXE.exists())
        self.page.locator("main").wait_for()
        assert not (cut := self.page.evaluate(_TOO_WIDE)), cut
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8") + ";null")
        found = self.page.evaluate(
            "axe.run({preload: false, resultTypes: ['violations'],"
            " rules: {'target-size': {enabled: true}}})"
        )
        faults = [
            (fault["id"], node["html"][:150], node["failureSummary"])
            for fault in found["violations"]
            for node in fault["nodes"]
        ]
        assert not faults, faults


class SiteVisitor(Visitor):
    """A visitor of the site that needs no server."""

    def go(self, path):
        """Show a path. If the site is open already, it is not loaded again."""
        return super().go(f"./#{path}")
