"""The decorators that turn Python functions into kernels.

None of them imports Numba. A kernel's machine code is looked up in `native/store.py` by the types
of its arguments. It is compiled, and then stored, only if the store has none.
"""

import hashlib
import platform
import sys
from collections.abc import Callable, Iterable
from functools import cache, cached_property, update_wrapper
from threading import RLock
from typing import Any, TypeVar, cast

from ..host import IN_BROWSER
from .layout import BLOCK
from .native import store
from .native.interrupts import deliver_interrupt, holding_interrupts
from .native.lazy import LazyImport
from .native.library import Library, SideModule
from .native.signature import Signature, signature_of
from .target import TARGET, WEBASSEMBLY

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)

BUNDLE = "bundle"  # the library of all the kernels that were compiled when the package was built

loaded: list[tuple["Kernel", Signature]] = []  # every kernel that Python has called so far
# Each of these is called just before a kernel is compiled.
compile_listeners: list[Callable[[], None]] = []

_lowering = LazyImport(f"{__package__}.native.lowering")
_python_entry = LazyImport(f"{__package__}.native.python_entry")
_webassembly = LazyImport(f"{__package__}.native.webassembly")
_undeclared_methods: list[tuple[type, str, Callable[..., Any]]] = []
_loading = RLock()


class _Helper:
    """A function that kernels call. The names of its attributes are those that Numba looks for."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        self.py_func, self.targetoptions = function, options
        update_wrapper(self, function)  # type: ignore[arg-type]

    @cached_property
    def _declared(self) -> Any:
        return _lowering.declare_function(self.py_func, self.targetoptions)

    @cached_property
    def _numba_type_(self) -> Any:
        return _lowering.type_of(self._declared)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__


class _Intrinsic(_Helper):
    @cached_property
    def _declared(self) -> Any:
        return _lowering.declare_intrinsic(self.py_func)


class Kernel(_Helper):
    """A compiled function that Python can call, with positional arguments. It releases the GIL."""

    # As a slot, this can be the machine code itself, so that a call passes through no Python.
    __slots__ = ("__call__",)

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.__call__: Callable[..., Any] = self._load_and_call

    def _load_and_call(self, *arguments: Any) -> Any:
        signature = signature_of(arguments)
        with _loading, holding_interrupts():
            if (self, signature) not in loaded:
                entry = self.entry_name(signature)
                library = _stored_library(entry) if self._is_storable else None
                library = library or self._compile(signature)
                self.__call__ = library.function(entry, signature, self.__call__)
                loaded.append((self, signature))
        return self.__call__(*arguments)

    @property
    def _is_storable(self) -> bool:
        """Whether the kernel lies in this package. The store notices no change outside it."""
        return self.py_func.__module__.startswith(f"{__package__}.")

    def _compile(self, signature: Signature) -> Library:
        if IN_BROWSER:
            raise NotImplementedError(f"{self.py_func.__name__} was not built for {signature}")
        for listener in compile_listeners:
            listener()
        code = object_code([(self, signature)])
        if self._is_storable:
            store.write(library_name(self.entry_name(signature)), code)
        return Library(code)

    def lowered(self, signature: Signature) -> Any:
        """Return the kernel's LLVM code, as a `native.lowering.Lowered`."""
        with _loading, _lowering.between_steps(deliver_interrupt):
            while _undeclared_methods:
                _lowering.declare_method(*_undeclared_methods.pop())
            return _lowering.lower(self._declared, signature)

    def entry_name(self, signature: Signature) -> str:
        return f"{self.py_func.__name__}_{_digest(self.py_func.__module__, signature)}"


def object_code(calls: Iterable[tuple[Kernel, Signature]]) -> bytes:
    """Compile some kernels together, which is faster than one by one if they share helpers."""
    lowered = {each.entry_name(signature): each.lowered(signature) for each, signature in calls}
    if TARGET == WEBASSEMBLY:
        return bytes(_webassembly.side_module(lowered))
    return bytes(_python_entry.object_code(lowered, TARGET))


def library_name(name: str) -> str:
    """Return where the store keeps some object code for this system and for TARGET."""
    system = sys.platform, platform.machine(), object.__basicsize__
    return f"{TARGET.cpu}-{_digest(system, TARGET.flags, BLOCK)}/{name}.bin"


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def _stored_library(entry: str) -> Library | None:
    if (bundle := stored_bundle()) and bundle.has(entry):
        return bundle
    return None if IN_BROWSER else _read_library(entry)


@cache
def stored_bundle() -> Library | None:
    if IN_BROWSER:
        return SideModule(store.read_compressed(BUNDLE).tobytes())
    return _read_library(BUNDLE)


def _read_library(name: str) -> Library | None:
    code = store.read(library_name(name))
    return None if code is None else Library(code.tobytes())


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return cast(Function, Kernel(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels may call."""
    return cast(Function, _Helper(function))


def inlined(function: Function) -> Function:
    """Compile a small helper into each of its callers."""
    return cast(Function, _Helper(function, forceinline=True))


def pasted(function: Function) -> Function:
    """Copy a helper's Python code into each of its callers, before types are worked out."""
    return cast(Function, _Helper(function, inline="always"))


def intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Declare a helper that writes its own LLVM code, as with Numba's decorator of this name."""
    return cast(Callable[..., Any], _Intrinsic(typer))


def with_methods(base: Class) -> Class:
    """Let kernels call the methods of a named tuple, including those that a subclass overrides.

    The method is chosen when a kernel is compiled, so no game is slowed by another's rules.
    """
    for name, method in vars(base).items():
        if callable(method) and not name.startswith("_"):
            _undeclared_methods.append((base, name, method))
    return base
