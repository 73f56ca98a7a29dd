"""No screen has text or a control that is cut off or covered, and axe finds no fault in any.

`make gallery` runs this with TRIKTRAK_PICTURES set to a folder, into which each screen is drawn.
"""

import os
from importlib import import_module
from itertools import cycle
from pathlib import Path

import pytest
from screens import Tour, prepared_games

from triktrak.api.learning import words
from triktrak.language import LANGUAGES
from triktrak.service.club.joining import found_club

SIZES = [(360, 640), (750, 340), (820, 1180), (1440, 900)]
PARTS = {"first_pages": Tour.first_pages}
SLOW_PARTS = {"playing": Tour.playing, "studying": Tour.studying} | {
    name: import_module(f"tours.{name}").tour
    for name in ("cube", "entry", "library", "rollouts", "trainers")
}
THEMES = ["light", "dark"]
LONGEST = max(LANGUAGES, key=lambda language: len(str(words(language))))
EACH_LANGUAGE = [
    pytest.param(name, id=f"{name}-longest")
    if name == LONGEST
    else pytest.param(name, marks=pytest.mark.soak)
    for name in LANGUAGES
]


def faults_of(visitor, screens):
    """Look at each screen in each size. Axe is slow, so it takes the sizes and themes in turn."""
    page, faults, folder = visitor.page, [], os.environ.get("TRIKTRAK_PICTURES")
    for_axe = cycle((size, theme) for size in SIZES for theme in THEMES)
    for name, (axe_size, axe_theme) in zip(screens, for_axe, strict=False):
        for width, height in reversed(SIZES):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, document.querySelector('.fold[open]') ? 9999 : 0)")
            found = visitor.layout_faults()
            if (width, height) == axe_size:
                page.emulate_media(color_scheme=axe_theme)
                found += visitor.axe_faults()
            faults += [f"{name}, {width} wide: {fault}" for fault in found]
            for theme in THEMES if folder else ():
                page.emulate_media(color_scheme=theme)
                path = Path(folder, f"{name}-{width}x{height}-{theme}.png")
                page.screenshot(path=path, animations="disabled")
    return "\n".join(faults)


@pytest.mark.parametrize("language", EACH_LANGUAGE)
@pytest.mark.parametrize(
    "part", [*PARTS, *(pytest.param(part, marks=pytest.mark.soak) for part in SLOW_PARTS)]
)
def test_the_screens_of_one_player(visit, host, engine, part, language):
    games = prepared_games(host.repository, engine)
    visitor = visit("/learn", SIZES[0], locale=language)
    screens = (PARTS | SLOW_PARTS)[part](Tour(visitor, words(language)), games)
    assert not (faults := faults_of(visitor, screens)), faults
    assert visitor.page.locator("html").get_attribute("lang") == language


@pytest.mark.soak
@pytest.mark.parametrize("language", EACH_LANGUAGE)
def test_the_screens_of_a_shared_server(arrive, club, language):
    visitor = arrive("/learn", SIZES[0], locale=language)
    screens = Tour(visitor, words(language)).with_friends(club)
    assert not (faults := faults_of(visitor, screens)), faults


@pytest.mark.soak
@pytest.mark.parametrize("language", EACH_LANGUAGE)
def test_the_screens_of_slow_games(arrive, club, language):
    visitor = arrive("/learn", SIZES[0], locale=language)
    screens = import_module("tours.slow").tour(Tour(visitor, words(language)), club)
    assert not (faults := faults_of(visitor, screens)), faults


@pytest.mark.soak
@pytest.mark.server_only
@pytest.mark.parametrize("language", EACH_LANGUAGE)
@pytest.mark.parametrize("part", ["club", "tournaments"])
def test_the_screens_of_a_club(visit, new_server, part, language):
    visitor = visit("/learn", SIZES[0], url=new_server.reach.url, locale=language)
    link = found_club(new_server.repository.database, "Tuesday Tavla", False)
    screens = import_module(f"tours.{part}").tour(
        Tour(visitor, words(language)), link, new_server.url
    )
    assert not (faults := faults_of(visitor, screens)), faults
