"""Making Python functions of the kernels in some object code."""

import ctypes
from collections.abc import Callable
from typing import Any

from ..target import TARGET, Target
from .lazy import llvm
from .signature import Signature, expectations

_METH_FASTCALL = 0x80

_new_function = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
)(("PyCFunction_NewEx", ctypes.pythonapi))
_keep_for_ever = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("Py_IncRef", ctypes.pythonapi))


class _MethodDefinition(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def machine_for(target: Target) -> Any:
    """Return LLVM's code generator for a CPU, set to make code that can be loaded anywhere."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    family = llvm.Target.from_triple(llvm.get_process_triple())
    # These are the settings with which Numba loads its own code.
    relocation = {"x86": "static", "ppc": "pic"}.get(family.name[:3], "default")
    return family.create_target_machine(
        target.cpu, target.flags, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


class Library:
    """Object code in memory. It is never freed, because a thread may run it while Python exits."""

    def __init__(self, code: bytes) -> None:
        self.code = code
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine_for(TARGET))
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        _keep_for_ever(self._engine)

    def _address(self, entry: str) -> int | None:
        return int(self._engine.get_function_address(entry))

    def has(self, entry: str) -> bool:
        return bool(self._address(entry))

    def function(
        self, entry: str, signature: Signature, otherwise: Callable[..., Any]
    ) -> Callable[..., Any]:
        """Return a function that runs an entry, or calls `otherwise` if given other types."""
        address = self._address(entry)
        _keep_for_ever(method := _MethodDefinition(entry.encode(), address, _METH_FASTCALL))
        failure = RuntimeError, f"the kernel {entry} failed, as it does on an index out of bounds"
        constants = otherwise, *failure, *expectations(signature)  # as `python_entry` reads them
        function: Callable[..., Any] = _new_function(ctypes.addressof(method), constants, None)
        return function


class SideModule(Library):
    """A shared library of WebAssembly, which Pyodide loads into its own memory."""

    def __init__(self, code: bytes) -> None:
        from tempfile import NamedTemporaryFile  # It is slow to import, and only this needs it.

        with NamedTemporaryFile(suffix=".so") as file:  # Only a file can be loaded.
            file.write(code)
            file.flush()
            self._library = ctypes.CDLL(file.name)

    def _address(self, entry: str) -> int | None:
        return ctypes.cast(getattr(self._library, entry, 0), ctypes.c_void_p).value
