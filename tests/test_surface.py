"""What programs may rely on. A line leaves `public_surface.txt` only before it is released."""

import inspect

import manual
import pytest
import surface
from support import run_command


@pytest.fixture(scope="module")
def offered():
    return surface.offered(surface.manual_pages())


def test_nothing_that_is_pinned_is_lost(offered):
    assert surface.lost(surface.pinned(), offered) == [], "programs may rely on these"


def test_all_that_the_manual_shows_is_pinned(offered):
    assert surface.unpinned(surface.pinned(), offered) == [], "run: make reference"


def test_only_what_the_manual_shows_counts_as_shown(offered):
    shown = [
        "triktrak serve --port",
        "GET /api/position/cube",
        "GET /api/position/hint query top",
        "GET /api/position/hint gives plays.equity",
        "POST /api/tables/{}/actions takes kind.beaver",
        "POST /api/tables/{}/actions takes moves.source",
    ]
    assert [line for line in shown if not offered[line]] == []
    assert not offered["GET /api/tables/{} gives game.standings"]


def test_make_reference_adds_pins_but_refuses_to_drop_one(monkeypatch, tmp_path):
    monkeypatch.setattr(surface, "PINS", pins := tmp_path / "pins.txt")
    pins.write_text("old\n")
    with pytest.raises(SystemExit, match="  old\n"):
        surface.update_pins({"new": True})
    assert pins.read_text() == "old\n"
    surface.update_pins({"old": False, "new": True, "internal": False})
    assert pins.read_text() == "new\nold\n"


def test_a_parameter_may_become_optional_but_not_required():
    assert surface.lost({"f(x) at 0 required"}, {"f(x) at 0": True}) == []
    assert surface.lost({"f(x) at 0"}, {"f(x) at 0 required": True}) == ["f(x) at 0"]


def test_the_reference_is_what_the_docstrings_say():
    assert manual.REFERENCE.read_text("utf-8") == manual.reference(), "run: make reference"


def test_everything_public_is_described():
    bare = [
        path
        for path, thing, _ in manual.public_objects()
        if callable(thing) or isinstance(thing, property)
        # A dataclass with no docstring is given its signature for one.
        if not (words := inspect.getdoc(thing)) or words.startswith(f"{path.split('.')[-1]}(")
    ]
    assert bare == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ro", ["rollout"]),
        ("duel --sch", ["--scheduler"]),
        ("hint --rules ta", ["tavla", "takhteh", "tavli"]),
        ("play --level ch", ["champion"]),
    ],
)
def test_the_shell_completes(typed, offered):
    words = {"COMP_WORDS": f"triktrak {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run_command(_TRIKTRAK_COMPLETE="complete_bash", **words).stdout.split() == offered
