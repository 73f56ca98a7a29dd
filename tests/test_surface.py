"""What programs may rely on. A line leaves `public_surface.txt` only before it is released."""

import inspect

import manual
import pytest
from support import run_command


def test_no_public_name_flag_or_route_is_lost_and_none_is_added_by_accident():
    pinned, now = manual.SURFACE.read_text("utf-8").splitlines(), manual.surface().splitlines()
    assert sorted({*pinned} - {*now}) == [], "programs may rely on these"
    assert sorted({*now} - {*pinned}) == [], "if these are meant to be public: make reference"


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
        ("hint --rules ta", ["tavla", "tavli"]),
        ("play --level ch", ["champion"]),
    ],
)
def test_the_shell_completes(typed, offered):
    words = {"COMP_WORDS": f"triktrak {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run_command(_TRIKTRAK_COMPLETE="complete_bash", **words).stdout.split() == offered
