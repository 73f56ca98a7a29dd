"""Measures the site in Chromium: its downloads, its start, its memory and its analysis.

Run `make site` first. The site and bare Pyodide take turns, so that other work slows both.
"""

import argparse
import json
import os
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
from figures import mean, print_heading, print_row
from harness.browsing import _REQUEST, SiteVisitor
from harness.needs import shared
from harness.other_browsers import Chromium
from harness.pyodide import find_tools
from harness.serving import Profile, chromium, wait_for
from harness.site import StaticHost, built_site

PARTS = ("download", "start", "memory", "analysis")
MAX_AGE = 600  # seconds, as on GitHub Pages
BEAR_OFF = "-BBCCB-------------bccbb--:0:0:1:21:0:0:0:0:10"
# The solver's table is largest for such a bear-off, with a cube in a match of some length.
LONGEST = "XGID=-B-C-AD------------da-c-b-:0:0:1:00:0:0:0:%d:10"
PLAY_ANY = """await new Promise(function step(done) {
    const click = (selector) =>
        document.querySelector(selector)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    if (document.querySelector(".card.result")) return done(false);
    if (click(".dice-button.whole") !== undefined) return setTimeout(done, 400, true);
    click(".place.ready");
    setTimeout(step, 50, done);
})"""
NOTE_TIMES = """window.firstSeen = {};
new MutationObserver(() => {
    for (const selector of [".new-game", ".place.ready", ".imported"])
        if (document.querySelector(selector)) firstSeen[selector] ??= performance.now();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["class"] });"""
BYTES_UNTIL = """(time) => performance.getEntries()
    .filter((each) => each.responseEnd <= time)
    .reduce((sum, each) => sum + each.transferSize, 0)"""
BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><body><script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => (document.body.className = "imported");
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ packages: [new URL("%s", location).href] });
python.runPython("import numpy");
postMessage("");"""


def visitor_of(browser, host):
    visitor = SiteVisitor(browser, host.url)
    visitor.context.add_init_script(NOTE_TIMES)
    return visitor


def milliseconds_until(page, selector):
    """Return how long after the start of its navigation a page first had such an element."""
    return page.wait_for_function("each => firstSeen[each]", arg=selector, polling=250).json_value()


def downloads(browser, host):
    """Return the bytes that the first page needs, and all that are sent until the bot's reply."""
    host.sent.clear()
    visitor = visitor_of(browser, host).go("/")
    with closing(visitor.context):
        first_page = visitor.page.evaluate(
            BYTES_UNTIL, milliseconds_until(visitor.page, ".new-game")
        )
        visitor.button("Play triktrak").click()
        visitor.play_any()
        visitor.place(1).wait_for()
        return first_page, sum(size for _, size in host.sent)


def starts(browser, host, folder, rounds):
    """Return the seconds of later visits: until a move can be made, and until NumPy is imported."""
    runtime, wheel = find_tools()
    shutil.copy(wheel, bare := shutil.copytree(runtime, folder / "bare"))
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "worker.js").write_text(BARE_WORKER % wheel.name)
    visitor = visitor_of(Profile(browser, folder / "profile"), host).go("/")

    def seconds(url, selector):
        time.sleep(1)  # for the last tab's workers to end
        with closing(visitor.context.new_page()) as page:
            page.goto(url)
            return milliseconds_until(page, selector) / 1000

    with closing(visitor.context), StaticHost(bare, max_age=MAX_AGE) as bare_host:
        visitor.button("Play triktrak").click()
        visitor.play_any()
        visitor.page.locator(".place.ready").first.wait_for()
        visits = (visitor.page.url, ".place.ready"), (bare_host.url, ".imported")
        visitor.page.close()
        seconds(*visits[1])
        return np.array([[seconds(*visit) for visit in visits] for _ in range(rounds)]).T


def megabytes():
    """Return the private memory of the largest renderer, which holds a tab and all its workers."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        try:
            if "--type=renderer" in " ".join(process.cmdline()):
                sizes.append(process.memory_full_info().uss / 1e6)
        except psutil.NoSuchProcess:
            continue
    return max(sizes)


def memory(host, length):
    """Return the most megabytes: in a game, in a bear-off after it, and in the longest one."""
    temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with temporary as folder, Chromium(Path(folder)) as tab:
        tab.open(f"{host.url}manifest.json")
        tab.evaluate("""localStorage["triktrak.settings"] = '{"speed": "instant"}'""")
        tab.open(host.url)
        peaks = [max(sizes_in_a_game(tab, start)) for start in (None, BEAR_OFF)]
        request(tab, "POST /position/advice", id=LONGEST % length)
        return *peaks, megabytes()


def request(tab, route, **body):
    return tab.evaluate(f"({_REQUEST})({json.dumps([route, {'body': body}])})")


def sizes_in_a_game(tab, start):
    seats = {"black": {"level": "champion"}}
    table = request(tab, "POST /tables", start=start, cube=False, seats=seats)
    tab.evaluate(f"location.hash = '/game/{table['id']}'")
    wait_for(lambda: tab.evaluate("!!document.querySelector('.place.ready')"))
    while tab.evaluate(PLAY_ANY):
        yield megabytes()


def analysis(browser, host, match):
    """Return the seconds from choosing a file to its final review, with the workers' start."""
    visitor = visitor_of(browser, host).go("/analyse")
    with closing(visitor.context):
        visitor.request("GET /matches")
        began = time.perf_counter()
        visitor.page.locator("input[type=file]").first.set_input_files(match)
        visitor.page.wait_for_url("**/match/*")
        while not visitor.request("GET /matches")[0]["is_final"]:
            time.sleep(0.25)
        return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--site", type=Path, help="a built site, by default site/")
    parser.add_argument("--match", type=Path, help="to analyse, by default one to 7 points")
    parser.add_argument("--length", type=int, default=7, help="of the longest bear-off's match")
    options = parser.parse_args()
    site, rounds = options.site or built_site(), range(options.rounds)
    with chromium() as browser, StaticHost(site, compresses=True, max_age=MAX_AGE) as host:
        print(f"Chromium {browser.version} on {os.cpu_count()} cores, {options.rounds} rounds.")
        print_heading(["What", "Measured", "Target"])
        if "download" in options.parts:
            page, game = np.transpose([downloads(browser, host) for _ in rounds])
            largest = max(path.stat().st_size for path in site.rglob("*"))
            print_row("KB until the first page is drawn", mean(page / 1e3), 200)
            print_row("MB until the bot's first reply", mean(game / 1e6), 15)
            print_row("MB of the largest file", f"{largest / 1e6:.1f}", 25)
        if "start" in options.parts:
            with tempfile.TemporaryDirectory() as folder:
                ours, bare = starts(browser, host, Path(folder), options.rounds)
            print_row("Seconds until a move can be made, on a later visit", mean(ours), "")
            print_row("Seconds until bare Pyodide has imported NumPy", mean(bare), "")
            print_row("Their ratio", mean(ours / bare), 2)
        if "memory" in options.parts:
            game, bear_off, longest = np.transpose([memory(host, options.length) for _ in rounds])
            print_row("MB of the tab and its workers, at most in a game", mean(game), 400)
            print_row("The same in a bear-off after that game", mean(bear_off), 400)
            print_row(f"Then the longest bear-off, to {options.length} points", mean(longest), 400)
        if "analysis" in options.parts:
            match = options.match or shared("matches/gnubg-01.mat")
            seconds = [analysis(browser, host, match) for _ in rounds]
            print_row(f"Seconds to analyse {match.name}", mean(seconds), "")


if __name__ == "__main__":
    main()
