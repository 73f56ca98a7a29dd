import ast
import re

from support import ROOT

from triktrak.language import catalogue, say

SOURCES = [path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py")]


def test_every_code_in_the_source_has_words():
    prefixes = {"say": "", "tell": "play.", "ask": "play.", "confirm": "play.", "error": "error."}
    used = set()
    for node in (node for source in SOURCES for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name = getattr(node.func, "id", getattr(node.func, "attr", ""))
            prefix = "error." if name.endswith("Error") else prefixes.get(name)
            if prefix is not None and re.fullmatch(r"[a-z_.]+", str(node.args[0].value)):
                used.add(prefix + node.args[0].value)
    assert len(used) > 80
    assert used - set(catalogue()) == set()


def test_plurals_and_alternatives():
    assert [say("play.to_points", count=count) for count in (1, 2)] == [
        "The series is to 1 point.",
        "The series is to 2 points.",
    ]
    assert say("error.bad_stake", choices=(1, 2, 3), text="{x}").endswith(
        "1, 2 or 3 points, not {x}"
    )
