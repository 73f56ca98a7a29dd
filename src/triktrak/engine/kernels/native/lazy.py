"""Importing Numba's parts only when a kernel has to be compiled, because that import is slow."""

from functools import cached_property
from pkgutil import resolve_name
from typing import Any


class LazyImport:
    """A stand-in for a module, or for `module:name`, which is imported when it is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _imported(self) -> Any:
        return resolve_name(self._name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Tools that inspect a module's contents ask for such names.
            raise AttributeError(name)
        return getattr(self._imported, name)

    def __call__(self, *arguments: Any) -> Any:
        return self._imported(*arguments)


cgutils = LazyImport("numba.core.cgutils")
ir = LazyImport("llvmlite.ir")
types = LazyImport("numba.core.types")
Vector = LazyImport(f"{__package__}.vector_type:Vector")
