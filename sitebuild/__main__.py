"""Builds the site. All but its top files have a hash in their names, so versions cannot mix."""

import argparse
import json
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from triktrak.api import learning
from triktrak.engine.shipped import shipped_path
from triktrak.language import LANGUAGES
from triktrak.rules.variants import BACKGAMMON, RULESETS, find_ruleset
from triktrak.rules.variants.house import house_choices
from triktrak.series.setup import USUAL_RULES
from triktrak.service.lessons import LESSONS

from .packs import packs, standard_library
from .page import with_app
from .tools import PYODIDE, ROOT, digest, lock_file, made_once

ENGINE = ROOT / "src" / "triktrak" / "engine"
Files = dict[str, bytes]


def large_files(site: Files) -> dict[str, Any]:
    """Add Python, its packages, the nets and the tables to the site, and return their list."""

    def add(name: str, path: Path) -> dict[str, object]:
        content = path.read_bytes()
        site[url := f"files/{digest(content)}-{name}"] = content
        return {"url": url, "size": len(content)}

    scripts = {name: (PYODIDE / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    pyodide = f"files/{digest(*scripts.values())}-pyodide/"
    site |= {pyodide + name: content for name, content in scripts.items()}
    # The ending .gz would make some hosts and browsers unpack a file on the way.
    engine = {f"triktrak/engine/{name}": path for name, path in engine_files().items()}
    small = {name: engine.pop(name).read_bytes() for name in [*engine] if name.endswith(".json")}
    archives = {name: add(f"{name}.pack", path) for name, path in packs(small).items()}
    archives["library"] = add("library.pack", standard_library())
    chardetng = ROOT / "node_modules" / "chardetng-wasm" / "dist" / "chardetng_wasm_bg.wasm"
    return {
        "pyodide": pyodide,
        "lockFile": lock_file(),
        "extras": {"extras": archives.pop("extras"), "chardetng": add("chardetng.wasm", chardetng)},
        "start": archives | {"python": add("pyodide.wasm", PYODIDE / "pyodide.asm.wasm")},
        "lazy": {name: add(path.name, path) for name, path in engine.items()},
    }


def compiled_engine() -> Path:
    """Return the folder of the compiled kernels and the tables."""

    def compile_into(folder: Path) -> None:
        module = "triktrak.engine.prebuild_webassembly"
        subprocess.run([sys.executable, "-m", module, "--into", folder], check=True)

    sources = sorted([*ENGINE.rglob("*.py"), *ENGINE.glob("nets/*")])
    return made_once("kernels", b"".join(map(Path.read_bytes, sources)), compile_into)


def engine_files() -> dict[str, Path]:
    """Return the nets, the compiled kernels and the tables, by their paths within the engine."""
    built = compiled_engine()
    nets = {f"nets/{path.name}": path for path in sorted(ENGINE.glob("nets/*.safetensors"))}
    files = sorted(path for path in built.rglob("*") if path.is_file())
    return nets | {f"built/{path.relative_to(built).as_posix()}": path for path in files}


def nets_of_games() -> dict[str, list[str]]:
    """Return the nets of each game, and of each game with a house rule that changes them."""

    def nets(name: str) -> list[str]:
        rules = find_ruleset(name)
        paths = map(shipped_path, rules.rotation or [rules])
        return [f"triktrak/engine/nets/{path.name}" for path in paths if path]

    usual = {name: nets(name) for name in RULESETS}
    return usual | {
        f"{name}+{word}": other
        for name, rules in RULESETS.items()
        for word in chain(*house_choices(rules).values())
        if (other := nets(f"{name}+{word}")) != usual[name]
    }


def prebuilt_answers() -> Files:
    """Return the API's answers that never change, so that the first page need not wait for them."""
    answers: dict[str, object] = {"options": learning.Options(url=None)}
    answers |= {f"words/{name}": learning.words(name) for name in LANGUAGES}
    answers |= {f"lessons/{name}": learning.lesson(name) for name in LESSONS}
    return {f"answers/{name}.json": to_json(answer) for name, answer in answers.items()}


def build() -> Files:
    """Return the content of each file of the site, by its path."""
    site: Files = {}
    paths = sorted(path for path in (ROOT / "ui").rglob("*") if path.is_file())
    ui = {path.relative_to(ROOT / "ui").as_posix(): path.read_bytes() for path in paths}
    files, nets = large_files(site), nets_of_games()
    ui |= prebuilt_answers() | {"files.json": json.dumps(files | {"nets": nets}).encode()}
    # Every device gets the default game's net, and backgammon's, which imported matches need.
    optional = set(chain(*nets.values())) - {*nets[USUAL_RULES], *nets[BACKGAMMON.name]}
    return with_app(site, ui, {files["lazy"][path]["url"] for path in optional})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "site", help="it is replaced")
    folder, site = parser.parse_args().into, build()
    if folder.exists() and any(folder.iterdir()) and not any(folder.glob("ui-*/files.json")):
        parser.error(f"{folder} holds something other than the site")
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    print(f"Wrote {len(site)} files, {sum(map(len, site.values())) / 1e6:.0f} MB, into {folder}.")


if __name__ == "__main__":
    main()
