"""Importing Numba's parts only when a kernel has to be compiled, because that import is slow."""

from functools import cached_property
from pkgutil import resolve_name
from typing import Any


class Late:
    """Stands for a module, or for `module:name`, which is imported when it is first used."""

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


cgutils = Late("numba.core.cgutils")
ir = Late("llvmlite.ir")
types = Late("numba.core.types")
Vector = Late(f"{__package__}.vector_type:Vector")
