import ast

from harness.needs import ROOT

SOURCE = ROOT / "src" / "triktrak"
OF_NAMED_TUPLES = {"_asdict", "_fields", "_make", "_replace"}


def private_uses(path):
    """Yield each private name that a file imports, or takes from anything but its own instance."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") not in ("self", "cls"):
            yield node.attr
        elif isinstance(node, ast.ImportFrom):
            yield from (each.name for each in node.names)


def private_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        name = getattr(node, "name", None) or getattr(node, "id", None) or getattr(node, "attr", "")
        if name.startswith("_") and not name.endswith("_"):
            yield name


def test_nothing_outside_the_rules_uses_their_private_names():
    inside = {*(SOURCE / "rules").rglob("*.py")}
    private = {name for path in inside for name in private_names(path)} - OF_NAMED_TUPLES
    assert {"_board", "_ruleset", "_result"} <= private
    outside = {*SOURCE.rglob("*.py")} - inside
    assert {(p.name, name) for p in outside for name in private_uses(p) if name in private} == set()
