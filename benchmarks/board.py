"""Measures the size of the browser board, how soon it starts, and how fast it answers a tap."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from figures import mean
from harness.browsing import PHONE, Visitor
from harness.serving import ServerProcess, chromium

from triktrak import Position, Roll

COLD_STARTS, TAPS, PINGS = 3, 40, 300

# For each tap: the time until the checker is in its new place, and whether a frame came between.
WATCH_TAPS = """() => {
    window.taps = [];
    addEventListener("pointerup", (event) => {
        if (!event.target.dataset.place) return;
        const tap = {}, began = performance.now();
        const moved = () => Boolean(document.querySelector(".checker[data-at='11']"));
        const observer = new MutationObserver(() => (tap.ms ??= performance.now() - began));
        observer.observe(document.querySelector(".board"), { subtree: true, attributes: true });
        requestAnimationFrame(() => {
            observer.disconnect();
            taps.push({ ...tap, inTime: moved() });
        });
    }, true);
}"""


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def open_table(server: ServerProcess, start: str) -> str:
    terms = {"start": start, "cube": False}
    return server.http.post("/api/tables", json=terms).raise_for_status().json()["id"]


def early_positions(count: int) -> Iterator[str]:
    """Yield the IDs of positions after two random plays, each with a roll to play."""
    rng = random.Random(1)
    for _ in range(count):
        position = Position.start()
        *rolls, last = (Roll(*rng.sample(range(1, 7), 2)) for _ in range(3))
        for roll in rolls:
            position = position.after(rng.choice(position.legal_plays(roll)))
        yield position.xgid(last)


def cold_start(browser, database: Path) -> tuple[float, float, int]:
    """Return the seconds until the page shows and the engine is ready, and the page's bytes."""
    with tempfile.TemporaryDirectory() as cache:
        began = time.perf_counter()
        with ServerProcess(
            "serve", "--port", 0, "--database", database, TRIKTRAK_CACHE=cache
        ) as server:
            visitor = Visitor(browser, server.url, PHONE).go("/")
            visitor.button("Play triktrak").wait_for()
            shown = time.perf_counter() - began
            size = visitor.first_page_bytes()
            visitor.context.close()
            server.wait_for_the_engine()
            return shown, time.perf_counter() - began, size


def report_taps(visitor: Visitor) -> None:
    visitor.sees("Your roll")
    visitor.page.evaluate(WATCH_TAPS)
    for _ in range(TAPS):
        visitor.place(13).tap()
        visitor.button("Undo").tap()
    taps = visitor.page.evaluate("taps")
    print(f"Tap to moved checker: {mean([tap['ms'] for tap in taps])} ms;", end=" ")
    print(f"{sum(tap['inTime'] for tap in taps)} of {len(taps)} before the next frame")


def report_pings(server: ServerProcess) -> None:
    def ping() -> float:
        return 1000 * seconds(lambda: server.http.get("/healthz"))

    def think(key: str) -> None:
        table = server.http.get(f"/api/tables/{key}").json()
        asked = {"version": table["version"], "colour": table["awaited"]}
        server.http.post(f"/api/tables/{key}/hint", json=asked).raise_for_status()

    keys = [open_table(server, start) for start in early_positions(40)]
    idle, busy = [ping() for _ in range(PINGS)], []
    with ThreadPoolExecutor(1) as pool:
        hints = [pool.submit(think, key) for key in keys]
        while not hints[-1].done():
            busy.append(ping())
            time.sleep(0.005)
    for hint in hints:
        hint.result()
    print(f"/healthz: {mean(idle)} ms idle, {mean(busy)} ms while the engine searches")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "games.sqlite")
        starts = [cold_start(browser, path) for _ in range(COLD_STARTS)]
        shown, compiled, sizes = map(list, zip(*starts, strict=True))
        print(f"Cold start: page after {mean(shown)} s, engine after {mean(compiled)} s")
        print(f"First page: {max(sizes) / 1000:.0f} KB with headers")
        with ServerProcess("serve", "--port", 0, "--database", path) as server:
            server.wait_for_the_engine()
            visitor = Visitor(browser, server.url, PHONE, {"speed": "normal"})
            key = open_table(server, Position.start().xgid(Roll(2, 1)))
            report_taps(visitor.go(f"/game/{key}"))
            visitor.context.close()
            report_pings(server)


if __name__ == "__main__":
    main()
