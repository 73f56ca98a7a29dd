"""The manual's commands run. Its Python examples are doctests."""

import re
import shlex

import pytest
from harness.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(page):
    return re.findall(r"^\$ triktrak (.*)$", page.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_succeed(command, monkeypatch, tmp_path, page):
    monkeypatch.chdir(tmp_path)
    for line in commands(page):
        status, out, errors = command(*shlex.split(line))
        assert (status, bool(out)) == (0, True), (line, errors)


def test_the_readmes_board_is_what_the_game_shows(command):
    shown = [line.rstrip() for line in command("play", "--seed", 3)[1].splitlines()]
    *board, turn = re.search(r"```text\n(.*?)\n```", PAGES[0].read_text("utf-8"), re.S)[
        1
    ].splitlines()
    prompt, play = turn.split("> ")
    assert "\n".join([*board, prompt]) in "\n".join(shown)
    assert "Black throws" in command("play", "--seed", 3, typed=play)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, heading in re.findall(r"\]\(([\w/.]+)#?([\w-]*)\)", page.read_text("utf-8")):
        text = (page.parent / name).read_text("utf-8", errors="replace")
        assert not heading or f"# {heading.replace('-', ' ')}\n" in text.lower()
