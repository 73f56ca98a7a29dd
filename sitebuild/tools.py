"""Fetching what the site is made of: Pyodide from npm, and the Python packages from PyPI."""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
WORK = ROOT / "build" / "site"
PYODIDE = ROOT / "node_modules" / "pyodide"


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def made_once(name: str, source: bytes, make: Callable[[Path], object]) -> Path:
    """Return a path that `make` has filled. It is made again only if its `source` has changed."""
    if not (path := WORK / name / digest(source)).exists():
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir(parents=True)
        make(partial := path.with_suffix(".part"))
        partial.rename(path)
    return path


def lock_file() -> dict[str, dict[str, str]]:
    """Return Pyodide's lock file, without the packages that it would fetch from another host."""
    return {"info": json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"], "packages": {}}


def packages() -> Path:
    """Return a folder in which the packages for Pyodide are installed."""
    info, lists = lock_file()["info"], [HERE / "pure.txt", HERE / "compiled.txt"]

    def install(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        pip += ["--no-deps", "--no-compile", "--target", str(folder)]
        subprocess.run([*pip, "-r", lists[0]], check=True)
        for pattern in ("*.so", "*.pyd"):
            for native in folder.rglob(pattern):
                native.unlink()
        platform = f"--platform=pyemscripten_{info['abi_version']}_wasm32"
        wheels = [platform, f"--python-version={info['python']}", "--only-binary=:all:"]
        wheels += ["--ignore-requires-python"]  # pip would ask that of its own Python
        subprocess.run([*pip, *wheels, "-r", lists[1]], check=True)

    return made_once("packages", b"".join(map(Path.read_bytes, lists)), install)
