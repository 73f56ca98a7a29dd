"""Building the files that the engine needs in a browser, which belong in its `built` folder there.

This needs the `ziglang` package, for its linker.
"""

import argparse
import gc
import hashlib
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

from ..rules.variants import RULESETS
from .bearoff.sides import LIKELY_PLAYS, list_sides, side_files
from .bearoff.tables import TABLE_FILES, build_tables
from .kernels import compiler
from .kernels.native import store
from .prebuild import OBJECTS_BETWEEN_COLLECTIONS, Calls, needed_calls
from .shipped import NAMES_FILE, net_path, shipped_name

# Numba optimises its own functions for the CPU that it is told of, so that must be a plain one.
_CROSS_COMPILING = {
    "TRIKTRAK_CPU": "webassembly",
    "TRIKTRAK_BLOCK": "",
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_BOUNDSCHECK": "0",
}


def build(folder: Path) -> None:
    """Write the kernels, the tables that are slow to compute, and the names of the nets."""
    # A browser computes any table that it lacks, so the bundle needs the kernels that make them.
    tables = build_tables()
    list_sides(1, LIKELY_PLAYS)
    files = {compiler.BUNDLE: _bundle(needed_calls())}
    for name, table in zip(TABLE_FILES, tables, strict=True):
        if table is not tables.two_sided:  # It compresses to 9 MB, and takes a moment to compute.
            files[name] = table.tobytes()
    for checkers in {rules.checkers for rules in RULESETS.values()}:
        files |= side_files(checkers)
    for name, content in files.items():
        store.write_compressed(folder, name, content)
    names = {net_path(rules).name: shipped_name(rules) for rules in RULESETS}
    (folder / NAMES_FILE).write_text(json.dumps(names, sort_keys=True))


def _bundle(calls: Calls) -> bytes:
    """Return the kernels as WebAssembly. They are compiled once, and then kept in the cache."""
    entries = sorted(kernel.entry_name(signature) for kernel, signature in calls)
    name = f"webassembly/{hashlib.sha256(repr(entries).encode()).hexdigest()[:16]}.bin"
    if (stored := store.read(name)) is not None:
        return stored.tobytes()
    # The kernels' constants depend on the target, so they are compiled in a new process.
    command = sys.executable, "-B", "-c", f"from {__spec__.name} import compile_piped as f; f()"
    environment = os.environ | _CROSS_COMPILING
    code = subprocess.check_output(command, input=pickle.dumps(calls), env=environment)
    store.write(name, code)
    return code


def compile_piped() -> None:
    """Read pickled calls from standard input, and write their code to standard output."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.stdout.buffer.write(compiler.object_code(pickle.load(sys.stdin.buffer)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, required=True, help="the folder to write to")
    build(parser.parse_args().into)


if __name__ == "__main__":
    main()
