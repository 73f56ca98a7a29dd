"""The public surface: the names, flags, routes and JSON fields that the manual shows.

Each is one line. The program *offers* many lines, the manual *shows* some of those, and a line that
has been shown is *pinned* in `public_surface.txt`, where it stays even if the manual is reworded.
"""

import inspect
import re
import tempfile
from pathlib import Path

import typer
from harness.needs import ROOT
from harness.serving import ServerProcess
from manual import fields, parameters, public_objects

from triktrak.cli import app

PINS = ROOT / "tests" / "public_surface.txt"
# The other pages describe the source and its scripts, and promise nothing.
FOR_DEVELOPERS = ("benchmarks.md", "design.md", "engine.md")
METHODS = "GET|POST|PUT|PATCH|DELETE"


def manual_pages(root=ROOT):
    paths = [root / "README.md", *sorted((root / "docs").glob("*.md"))]
    return {path.name: path.read_text("utf-8") for path in paths if path.name not in FOR_DEVELOPERS}


def code_in(text):
    """Return the fenced blocks and the spans in backticks."""
    return [block or span for block, span in re.findall(r"(?s)```\w*\n(.*?)```|`([^`]+)`", text)]


def sections(text):
    """Return each part of a page, by the anchor of its heading. A subsection stays in its part."""
    parts = re.split(r"(?m)^(?=## )", text)
    return {"-".join(re.findall(r"\w+", part.partition("\n")[0].lower())): part for part in parts}


def library():
    """Yield the lines of the library. The reference shows every one of them."""
    for path, thing, _ in public_objects():
        yield path
        if inspect.isclass(thing):
            yield from (f"{path}.{name}" for name in fields(thing))
        for place, each in enumerate((callable(thing) and parameters(thing)) or ()):
            where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
            yield f"{path}({each.name}) {where}" + " required" * (each.default is each.empty)


def commands(pages):
    """Yield each command and flag, and whether the manual shows it.

    A flag counts for the commands that head its section, or else for those that its page names.
    """
    root = typer.main.get_command(app)
    shown = {name: set() for name in ("", *root.commands)}
    for text in pages.values():
        names = *re.findall(r"(?:triktrak |`)([a-z]+)", text), *"-".join(sections(text)).split("-")
        on_page = {*names} & {*shown}
        for heading, part in sections(text).items():
            for name in ({*heading.split("-")} & {*shown} or on_page) | {""}:
                shown[name] |= {name, *re.findall(r"--[a-z-]+", " ".join(code_in(part)))}
    inner = {
        f"{name} {word}": each
        for name, group in root.commands.items()
        for word, each in getattr(group, "commands", {}).items()
    }
    for words, command in {"": root, **root.commands, **inner}.items():
        name = words.partition(" ")[0]
        yield (line := f"triktrak {words}".strip()), name in shown[name]
        for each in command.params:
            flags = (flag for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-"))
            for flag in flags:
                yield f"{line} {flag}" + " required" * each.required, flag in shown[name]


def openapi():
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess("serve", "--port", 0, "--database", Path(folder, "games")) as server,
    ):
        return server.http.get("/openapi.json").raise_for_status().json()


def nameless(path):
    """Return a path without the names of its parameters, which no client sees."""
    return re.sub(r"\{.*?\}", "{}", path)


def routes_in(line, known):
    """Yield the routes in a line of the manual, which abbreviates those that follow another.

    In "`GET`, `POST /a/b`, `/c`", both methods go with `/a/b`, and with `/c` or else `/a/c`.
    """
    methods, waiting, folder = ["GET"], [], ""
    for span in code_in(line):
        if found := re.fullmatch(rf"({METHODS})? ?(/[\w/{{}}.,-]+)?(\?\S*)?", nameless(span)):
            waiting += filter(None, [found[1]])
            if path := found[2]:
                methods, waiting = waiting or methods, []
                for whole in (path, f"/api{path}", folder + path):
                    if routes := {f"{method} {whole}" for method in methods} & known:
                        folder = whole.rpartition("/")[0]
                        yield from routes
                        break


def json_fields(schema, models, inside=()):
    """Yield the names that lead to each field of a schema, and to each value of a `kind`."""
    if name := schema.get("$ref"):
        if name not in inside:
            yield from json_fields(models[name.rpartition("/")[2]], models, (*inside, name))
        return
    parts = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())]
    for part in (*parts, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            yield from json_fields(part, models, inside)
    for name, part in schema.get("properties", {}).items():
        yield (name,)
        yield from ((name, *rest) for rest in json_fields(part, models, inside))
        if name == "kind":
            yield from ((name, kind) for kind in part.get("enum", [part.get("const")]) if kind)


def members(operation, models):
    """Yield how each query parameter and JSON field of a route is used, and its names."""
    for each in operation.get("parameters", ()):
        if each["in"] == "query":
            yield "query", (each["name"],)
    answers = [body for status, body in operation["responses"].items() if status.startswith("2")]
    for use, bodies in {"takes": [operation.get("requestBody", {})], "gives": answers}.items():
        for body in bodies:
            schema = body.get("content", {}).get("application/json", {}).get("schema", {})
            yield from ((use, names) for names in json_fields(schema, models))


def words_in(text):
    """Return the words of a text's code, less those of its paths."""
    return {*re.findall(r"\w+", re.sub(r"/[\w/{}.,-]+", " ", " ".join(code_in(text))))}


def routes(pages, document):
    """Yield each route, query parameter and JSON field, and whether the manual shows it.

    A field counts if it is named in its route's line, in a section on a command that the line links
    to, or in the page's text outside of tables. The models' names are no part of the surface.
    """
    operations = {
        f"{method.upper()} {nameless(path)}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    named = {}
    for text in pages.values():
        prose = words_in(re.sub(r"(?m)^\|.*", "", text)) | {*re.findall(r"`\??(\w+)=", text)}
        for line in text.splitlines():
            links = re.findall(r"\(commands\.md#([\w-]+)\)", line)
            linked = "".join(sections(pages["commands.md"]).get(link, "") for link in links)
            for route in routes_in(line, {*operations}):
                named.setdefault(route, set()).update(prose, words_in(line), words_in(linked))
    for route, operation in operations.items():
        yield route, route in named
        for use, names in members(operation, document["components"]["schemas"]):
            yield f"{route} {use} {'.'.join(names)}", {*names} <= named.get(route, set())


def offered(pages):
    """Return every line that the program offers, and whether the manual shows it."""
    return dict.fromkeys(library(), True) | dict(commands(pages)) | dict(routes(pages, openapi()))


def pinned():
    return {*PINS.read_text("utf-8").splitlines()}


def lost(pins, lines):
    """Return the pins that the program no longer honours. What was required may become optional."""
    return sorted(pin for pin in pins if not {pin, pin.removesuffix(" required")} & lines.keys())


def unpinned(pins, lines):
    return sorted(line for line, is_shown in lines.items() if is_shown and line not in pins)


def update_pins(lines):
    if gone := lost(pins := pinned(), lines):
        advice = f"Put them back. Only what was never released may be deleted from {PINS.name}."
        raise SystemExit("\n  ".join(["Programs may rely on these:", *gone]) + f"\n{advice}")
    PINS.write_text("\n".join(sorted({*pins, *unpinned(pins, lines)})) + "\n", "utf-8")


if __name__ == "__main__":
    update_pins(offered(manual_pages()))
