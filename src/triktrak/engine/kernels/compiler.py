"""How kernels are compiled, and where the machine code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload_method
from platformdirs import user_cache_path

from .layout import BLOCK

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)

_config: Any = numba.config
_jit: Any = numba.njit
# Without the runtime there is no allocation and no reference counting.
_FLAGS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def cache_folder() -> Path | None:
    """A writable folder named after all kernel sources, or None.

    Numba's own cache misses a change in the file of a called function.
    """
    digest = hashlib.sha256(f"{numba.__version__} {_config.BOUNDSCHECK} {BLOCK}".encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    root = Path(os.environ.get("TRIKTRAK_CACHE") or user_cache_path("triktrak"))
    folder = root / f"kernels-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep it on disk."""
    folder = cache_folder()
    # Numba reads this setting while it decorates; the host program gets its own back.
    theirs, _config.CACHE_DIR = _config.CACHE_DIR, str(folder or "")
    try:
        compiled = _jit(cache=folder is not None, **_FLAGS)(function)
    finally:
        _config.CACHE_DIR = theirs
    save = compiled._cache.save_overload

    def save_if_there_is_room(*arguments: Any) -> None:
        with suppress(OSError):
            save(*arguments)

    compiled._cache.save_overload = save_if_there_is_room
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function that only kernels may call."""
    return cast(Function, _jit(no_cpython_wrapper=True, **_FLAGS)(function))


def inlined(function: Function) -> Function:
    """Compile a small helper into each of its callers."""
    return cast(Function, _jit(no_cpython_wrapper=True, forceinline=True, **_FLAGS)(function))


def pasted(function: Function) -> Function:
    """For a thin layer above the net, which as a helper would have all below it compiled again."""
    return cast(Function, _jit(no_cpython_wrapper=True, inline="always", **_FLAGS)(function))


def with_methods(base: Class) -> Class:
    """Let kernels call the methods of a named tuple, as each subclass has them.

    The class picks the method when a kernel is compiled, so no game pays for another's rules.
    """
    for name, method in vars(base).items():
        if callable(method) and not name.startswith("_"):
            _compile_method(base, name, method)
    return base


def _compile_method(base: type, name: str, method: Callable[..., Any]) -> None:
    @wraps(method)
    def pick(self: Any, *_: Any) -> Any:
        if issubclass(self.instance_class, base):
            return getattr(self.instance_class, name)
        return None

    options = {"forceinline": True, "no_cpython_wrapper": True, **_FLAGS}
    overload_method(numba.types.BaseNamedTuple, name, jit_options=options, strict=False)(pick)
