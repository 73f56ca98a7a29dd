"""Importing the compiler's parts only when they are used: that is slow, and a browser has none."""

from functools import cached_property
from importlib import import_module
from typing import Any


class LazyImport:
    """A stand-in for a module, or for `module:name`, which is imported when it is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _imported(self) -> Any:
        module, _, name = self._name.partition(":")
        return getattr(import_module(module), name) if name else import_module(module)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Tools that inspect a module's contents ask for such names.
            raise AttributeError(name)
        return getattr(self._imported, name)

    def __call__(self, *arguments: Any) -> Any:
        return self._imported(*arguments)


cgutils = LazyImport("numba.core.cgutils")
ir = LazyImport("llvmlite.ir")
llvm = LazyImport("llvmlite.binding")
types = LazyImport("numba.core.types")
Vector = LazyImport(f"{__package__}.vector_type:Vector")
