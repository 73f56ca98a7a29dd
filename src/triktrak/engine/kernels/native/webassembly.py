"""Compiling kernels to a WebAssembly module that Pyodide can load."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import llvmlite.binding as llvm

from ..target import WEBASSEMBLY
from .lowering import Lowered, linked, optimise
from .python_entry import Python, add_entries

_TRIPLE = "wasm32-unknown-emscripten"
_PYODIDE = Python(word=4, header=8)
_LINKER = sys.executable, "-m", "ziglang", "wasm-ld"
_LINKER_OPTIONS = "--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "-s"
_MISCOMPILED = re.compile(r"bitcast (<(32|64) x i1>|.* to <(32|64) x i1>)")


def side_module(kernels: dict[str, Lowered]) -> bytes:
    """Return a shared library that exports an entry of the given name for each kernel."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        WEBASSEMBLY.cpu, WEBASSEMBLY.flags, opt=3, reloc="pic", codemodel="default"
    )
    # Numba calls the C library for a square root, which is one instruction.
    module = llvm.parse_assembly(str(linked(kernels.values())).replace("@sqrt(", "@llvm.sqrt.f64("))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    add_entries(module, kernels, _PYODIDE)
    optimise(module, kernels, machine)
    if found := _MISCOMPILED.search(str(module)):
        raise NotImplementedError(f"LLVM makes wrong WebAssembly of `{found[0]}`")
    with TemporaryDirectory() as folder:
        code, library = Path(folder, "kernels.o"), Path(folder, "kernels.wasm")
        code.write_bytes(machine.emit_object(module))
        exports = [f"--export={entry}" for entry in kernels]
        subprocess.run([*_LINKER, *_LINKER_OPTIONS, *exports, code, "-o", library], check=True)
        return library.read_bytes()
