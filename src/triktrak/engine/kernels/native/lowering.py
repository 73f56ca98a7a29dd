"""Translating a kernel's Python source, by way of Numba, to LLVM code that suits any CPU.

By default Numba optimises each function together with all that it calls and makes machine code of
it, so the innermost functions are compiled many times over. Here it only translates each function.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import wraps
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import cgutils, codegen, compiler, event, registry
from numba.extending import intrinsic, overload_method

from .signature import Argument, Array, Number, Record, Signature, Tuple

types: Any = numba.types

# Numba gives these prefixes to addresses in this process, such as a large array's, and to its own
# functions. Stored code must use neither.
_FOREIGN = "numba.dynamic", "numba_", "NRT_"
_NUMBERS = {bool: types.boolean, int: types.int64, float: types.float64}


class _Library(codegen.CPUCodeLibrary):  # type: ignore[misc]
    """Holds one function's LLVM code as it was written, and the libraries that it calls."""

    # Numba calls `set_env` to tell the machine code where its Python objects are. There is no
    # machine code yet, so the call does nothing.
    codegen = SimpleNamespace(set_env=lambda *_: None)

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module

    def get_pointer_to_function(self, _: str) -> int:
        return 0


class _Translator(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, context: Any, _: Any, *others: Any) -> None:
        super().__init__(typing, context, _Library(context.codegen(), "kernel"), *others)


_OPTIONS = {
    "_nrt": False,  # Without the runtime there is no allocation and no reference counting.
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "pipeline_class": _Translator,
}


def declare_function(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    jit: Any = numba.njit
    return jit(**_OPTIONS, **options)(function)


def declare_intrinsic(typer: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(typer)


def type_of(declared: Any) -> Any:
    """Return the Numba type by which kernels call a declared function or intrinsic."""
    context = registry.cpu_target.typing_context
    context.refresh()
    return context.resolve_value_type(declared)


def declare_method(base: type, name: str, method: Callable[..., Any]) -> None:
    """Let kernels call a method of a named tuple, or a subclass's override of it."""

    @wraps(method)
    def pick(self: Any, *_: Any) -> Any:
        if issubclass(self.instance_class, base):
            return getattr(self.instance_class, name)
        return None

    options = {"forceinline": True, **_OPTIONS}
    overload_method(types.BaseNamedTuple, name, jit_options=options, strict=False)(pick)


def numba_type(argument: Argument) -> Any:
    match argument:
        case Number(kind):
            return _NUMBERS[kind]
        case Array(dtype, axes, is_contiguous, is_writable):
            layout = "C" if is_contiguous else "A"
            return types.Array(numba.from_dtype(dtype), axes, layout, readonly=not is_writable)
        case Record(dtype):
            return numba.from_dtype(dtype)
        case Tuple(kind, members):
            return types.BaseTuple.from_types([*map(numba_type, members)], kind)


@dataclass(frozen=True)
class Lowered:
    """A kernel as LLVM code. The CPU and the GPU each add an entry function that calls it."""

    signature: Signature
    compiled: Any  # Numba's CompileResult

    @property
    def name(self) -> str:
        return str(self.compiled.fndesc.mangled_name)

    @property
    def context(self) -> Any:
        """What Numba's helpers for writing LLVM code need."""
        return self.compiled.target_context

    @property
    def result_type(self) -> Any:
        return self.compiled.signature.return_type

    def call(self, builder: Any, arguments: list[Any]) -> tuple[Any, Any]:
        """Write a call of the kernel. Return whether it has failed, and its result."""
        convention, kinds = self.context.call_conv, self.compiled.signature.args
        shape = convention.get_function_type(self.result_type, kinds)
        function = cgutils.get_or_insert_function(builder.module, shape, self.name)
        status, result = convention.call_function(
            builder, function, self.result_type, kinds, arguments
        )
        return status.is_error, result


def lower(function: Any, signature: Signature) -> Lowered:
    """Translate a declared function for some types of arguments."""
    kinds = tuple(map(numba_type, signature))
    function.compile(kinds)
    return Lowered(signature, function.overloads[kinds])


def linked(kernels: Iterable[Lowered]) -> Any:
    """Return a new LLVM module with the kernels and all that they call, not yet optimised."""
    libraries = [kernel.compiled.library for kernel in kernels]
    for library in libraries:
        if isinstance(library, _Library):  # Numba's own libraries hold all that they call.
            called = dict.fromkeys(library._linking_libraries)
            libraries += [each for each in called if each not in libraries]
    module = llvm.parse_assembly("")
    # Numba's own libraries come last, because LLVM takes from them only what has been called so
    # far.
    for library in sorted(libraries, key=lambda each: not isinstance(each, _Library)):
        module.link_in(library._get_module_for_linking(), preserve=True)
    return module


def optimise(module: Any, entries: Container[str], machine: Any) -> None:
    """Optimise a module in place for a target machine. Afterwards it exports only the entries."""
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for part in (*module.functions, *module.global_variables):
        if not (part.is_declaration or part.name in entries or part.name.startswith(_FOREIGN)):
            part.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False  # as Numba has them
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    for part in (*module.functions, *module.global_variables):
        if part.name.startswith(_FOREIGN):
            raise NotImplementedError(f"a kernel must stand alone, but this one needs {part.name}")


def between_steps(action: Callable[[], None]) -> Any:
    """Return a context in which Numba calls `action` before each of its many short steps."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            action()

        def on_end(self, _: Any) -> None:
            pass

    return event.install_listener("numba:run_pass", Listener())
