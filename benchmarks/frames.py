"""Counts the frames that Chromium drops while a checker moves, on a slowed phone with no GPU.

A square that slides by itself, with the page at rest, shows what the machine drops anyway.
"""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness.browsing import Visitor
from harness.serving import ServerProcess, chromium

from triktrak import Position, Roll

MOVES, SLOWDOWN, SIZE = 30, 4, (360, 640)
SLIDE = """() => {
    const square = document.body.appendChild(document.createElement("div"));
    Object.assign(square.style, { position: "fixed", inset: 0, width: "30px", height: "30px" });
    square.style.background = "red";
    square.animate({ translate: ["0", "200px"] }, 280).finished.then(() => square.remove());
}"""
AT_REST = "Promise.all(document.getAnimations().map((each) => each.finished))"


def frames(browser, visitor: Visitor, animate: Callable[[], object], reset=None) -> str:
    """Count from Chromium's own trace, which has the state of each frame."""
    shown = dropped = spoilt = 0
    for _ in range(MOVES):
        browser.start_tracing(page=visitor.page, categories=["benchmark", "cc"])
        visitor.page.wait_for_timeout(200)
        animate()
        visitor.page.evaluate(AT_REST)
        visitor.page.wait_for_timeout(100)
        events = json.loads(browser.stop_tracing())["traceEvents"]
        reports = [
            it["args"]["frame_reporter"] for it in events if "frame_reporter" in it.get("args", {})
        ]
        moving = [it for it in reports if it["has_compositor_animation"]]
        seen = {it["frame_sequence"] for it in moving if "PRESENTED" in it["state"]}
        lost = {it["frame_sequence"] for it in moving if it["state"] == "STATE_DROPPED"} - seen
        shown, dropped, spoilt = shown + len(seen), dropped + len(lost), spoilt + bool(lost)
        if reset:
            reset()
            visitor.page.evaluate(AT_REST)
    return f"{dropped} of {shown + dropped} frames dropped, in {spoilt} of {MOVES} moves"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "games.sqlite")
        with ServerProcess("serve", "--port", 0, "--database", path) as server:
            server.wait_for_the_engine()
            terms = {"start": Position.start().xgid(Roll(2, 1)), "cube": False}
            key = server.http.post("/api/tables", json=terms).json()["id"]
            visitor = Visitor(browser, server.url, SIZE, {"speed": "normal"}, device_scale_factor=2)
            spot, page = visitor.go(f"/game/{key}").middle(13), visitor.page
            session = visitor.context.new_cdp_session(page)
            session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            page.evaluate(AT_REST)
            print("A square:", frames(browser, visitor, lambda: page.evaluate(SLIDE)))
            tap, undo = lambda: page.touchscreen.tap(**spot), lambda: visitor.button("Undo").tap()
            print("A checker:", frames(browser, visitor, tap, undo))


if __name__ == "__main__":
    main()
