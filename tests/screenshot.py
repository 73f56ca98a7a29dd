"""Draw the README's picture: one game, on a desktop with a hint and on a phone in the dark."""

import base64
import sys
import tempfile
from pathlib import Path

from harness.browsing import PHONE, Visitor
from harness.serving import ServerProcess, chromium
from support import run_command

SIDE_BY_SIDE = """
<body style="margin: 0; padding: 20px; display: flex; gap: 20px; background: #d8d1c3">{}</body>
<style>img {{ height: 680px; border-radius: 14px }}</style>
"""


def main(out):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "games.sqlite")
        # Four turns against the expert, each with the first play of the hint.
        line = "play", "--seed", 3, "--to", 15, "--level", "expert"
        run_command(*line, typed="hint\n1\n" * 4, TRIKTRAK_DATABASE=str(path)).check_returncode()
        with ServerProcess("serve", "--port", 0, "--database", path) as server:
            game = f"/game/{server.http.get('/api/games').json()[0]['table']}"
            phone = Visitor(browser, server.url, PHONE, color_scheme="dark").go(game)
            phone.sees("Your roll")
            shots = [phone.page.screenshot()]
            desktop = Visitor(browser, server.url, (1280, 760)).go(game)
            desktop.button("Hint").click()
            desktop.sees("The best play")
            shots.insert(0, desktop.page.screenshot())
        images = (
            f"<img src='data:image/png;base64,{base64.b64encode(s).decode()}'>" for s in shots
        )
        page = browser.new_page(viewport={"width": 1520, "height": 720})
        page.set_content(SIDE_BY_SIDE.format("".join(images)))
        page.screenshot(path=out)


if __name__ == "__main__":
    main(sys.argv[1])
