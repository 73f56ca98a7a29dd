"""Draw the README's picture: a game on a desktop, and the first page and a result on phones."""

import base64
import sys
import tempfile
from pathlib import Path

from harness.browsing import Visitor
from harness.serving import chromium
from screens import prepared_games
from servers import serving

from triktrak import Engine

PHONE = (360, 720)
SIDE_BY_SIDE = """
<body style="margin: 0; padding: 24px; display: flex; gap: 24px; background: #d9c7a4">{}</body>
<style>img {{ height: 640px; border-radius: 18px; box-shadow: 0 6px 18px #3a241066 }}</style>
"""


def main(out):
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        serving(Path(folder)) as server,
    ):

        def shot(path, selector, size, settings=(), **options):
            visitor = Visitor(browser, server.url, size, settings, device_scale_factor=2, **options)
            visitor.go(path).page.locator(selector).first.wait_for()
            visitor.check_screen()
            return base64.b64encode(visitor.page.screenshot(animations="disabled")).decode()

        first_page = shot("/", ".hero .board", PHONE)
        games = prepared_games(server.repository, Engine())
        shots = [
            first_page,
            shot(f"/game/{games['middle']}", ".place.ready", (1240, 760), color_scheme="dark"),
            shot(f"/game/{games['match']}", ".turning", PHONE, {"felt": "green"}),
        ]
        page = browser.new_page(viewport={"width": 1780, "height": 688})
        images = "".join(f"<img src='data:image/png;base64,{each}'>" for each in shots)
        page.set_content(SIDE_BY_SIDE.format(images))
        page.screenshot(path=out, quality=90)


if __name__ == "__main__":
    main(sys.argv[1])
