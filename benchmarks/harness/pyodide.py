"""This checkout's engine under Pyodide, in a Node process that calls functions on request."""

import json
import pickle
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from .needs import ROOT, need


def find_tools():
    """Return the folder of Pyodide's npm package, and NumPy's wheel for it."""
    runtime = ROOT / "node_modules" / "pyodide"
    need("npm's pyodide", runtime.exists())
    info = json.loads((runtime / "pyodide-lock.json").read_text())["info"]
    pins = (ROOT / "sitebuild" / "compiled.txt").read_text().splitlines()
    [pin] = [line for line in pins if line.startswith("numpy==")]
    folder = ROOT / "build" / "wheels" / f"{pin}-{info['abi_version']}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        pip += [f"--platform=pyemscripten_{info['abi_version']}_wasm32", "--only-binary=:all:"]
        pip += [f"--python-version={info['python']}", "--ignore-requires-python", "--no-deps"]
        subprocess.run([*pip, "--dest", folder, pin], check=True)
    return runtime, next(folder.glob("*.whl"))


def build_engine(folder):
    """Fill a folder with the engine's files for a browser, and return it."""
    need("ziglang", find_spec("ziglang"))
    command = sys.executable, "-m", "triktrak.engine.prebuild_webassembly", "--into", folder
    subprocess.run(command, check=True)
    return folder


class Pyodide:
    """One interpreter. It can import the standard library, NumPy, triktrak and `workers/`."""

    def __init__(self, built):
        node, script = need("Node", shutil.which("node")), Path(__file__).with_suffix(".mjs")
        folders = ROOT / "src" / "triktrak", built, ROOT / "benchmarks" / "workers"
        self._process = subprocess.Popen(
            [node, script, *find_tools(), *folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.seconds = 0.0  # of CPU time, in the last call
        self.megabytes = 0.0  # the size of WebAssembly's memory, which never shrinks

    def call(self, function, *arguments):
        """Return the result of calling a function there. Both ways, values are pickled."""
        print(pickle.dumps((function, arguments), 4).hex(), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline() or '{"error": "Node has stopped"}')
        if "error" in reply:
            raise RuntimeError(reply["error"])
        self.seconds, self.megabytes = reply["seconds"], reply["megabytes"]
        return pickle.loads(bytes.fromhex(reply["pickle"]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()
