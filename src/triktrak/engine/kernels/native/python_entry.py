"""The code by which CPython calls a kernel: it checks and unpacks the arguments, and frees the GIL.

It needs only CPython's stable interface and the first fields of NumPy's objects, which NumPy keeps
in place. So the same object code serves every version of both.
"""

from itertools import count
from typing import Any, NamedTuple

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, types
from numba.np.arrayobj import populate_array

from ..target import Target
from .library import machine_for
from .lowering import Lowered, linked, numba_type, optimise
from .signature import Argument, Array, Number, Record, Tuple

_INT, _INT64, _DOUBLE, _VOID = ir.IntType(32), ir.IntType(64), ir.DoubleType(), ir.VoidType()
_OBJECT = cgutils.voidptr_t

# Each field is given by its offset in words from the end of the object's header, and its type. The
# header's last word is the object's class.
_CLASS = -1, _OBJECT
_ARRAY_FIELDS = {
    "data": (0, _OBJECT),
    "axes": (1, _INT),
    "shape": (2, _OBJECT),
    "strides": (3, _OBJECT),
    "dtype": (5, _OBJECT),
    "flags": (6, _INT),
}
_RECORD_FIELDS = {"data": (1, _OBJECT), "dtype": (2, _OBJECT)}
_CONTIGUOUS, _WRITABLE = 0x1, 0x400
_EQUAL = 2

# These index the constants that `library.py` binds the entry to. The expectations come last.
_OTHERWISE, _ERROR, _MESSAGE, _EXPECTATIONS = range(4)


class Python(NamedTuple):
    """The sizes in bytes, for the interpreter that calls an entry, of a pointer and of `object`."""

    word: int
    header: int


def object_code(kernels: dict[str, Lowered], target: Target) -> bytes:
    """Compile kernels for a CPU, each with an entry of the given name for `Library` to bind."""
    module, machine = linked(kernels.values()), machine_for(target)
    add_entries(module, kernels, Python(cgutils.intp_t.width // 8, object.__basicsize__))
    optimise(module, kernels, machine)
    return bytes(machine.emit_object(module))


def add_entries(module: Any, kernels: dict[str, Lowered], python: Python) -> None:
    """Add to a module an entry of the given name for each of its kernels."""
    for name, kernel in kernels.items():
        entry = _Entry(name, kernel, python).builder.module
        if module.data_layout:
            entry.triple, entry.data_layout = module.triple, module.data_layout
        module.link_in(llvm.parse_assembly(str(entry)))


class _Entry:
    """Writes a function in CPython's METH_FASTCALL convention."""

    def __init__(self, name: str, kernel: Lowered, python: Python) -> None:
        self._python, self._size = python, ir.IntType(8 * python.word)
        self.context, self._expectations = kernel.context, count(_EXPECTATIONS)
        shape = ir.FunctionType(_OBJECT, [_OBJECT, _OBJECT.as_pointer(), self._size])
        function = ir.Function(self.context.create_module("entry"), shape, name)
        self._constants, values, length = function.args
        self.builder = builder = ir.IRBuilder(function.append_basic_block())
        self._mismatch = function.append_basic_block()
        with builder.goto_block(self._mismatch):
            otherwise = self._constant(_OTHERWISE), values, length, _OBJECT(None)
            builder.ret(self._call("PyObject_Vectorcall", _OBJECT, *otherwise))

        self._require(length, self._size(len(kernel.signature)))
        arguments = [
            self._unpack(builder.load(builder.gep(values, [self._size(at)])), argument)
            for at, argument in enumerate(kernel.signature)
        ]
        with builder.if_then(cgutils.is_not_null(builder, self._call("PyErr_Occurred", _OBJECT))):
            builder.ret(_OBJECT(None))  # An integer was too large.
        thread = self._call("PyEval_SaveThread", _OBJECT)
        has_failed, result = kernel.call(builder, arguments)
        self._call("PyEval_RestoreThread", _VOID, thread)
        with builder.if_then(has_failed):
            self._call("PyErr_SetObject", _VOID, self._constant(_ERROR), self._constant(_MESSAGE))
            builder.ret(_OBJECT(None))
        builder.ret(self._pack(result, kernel.result_type))

    def _call(self, name: str, result: Any, *arguments: Any) -> Any:
        shape = ir.FunctionType(result, [each.type for each in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, shape, name)
        return self.builder.call(function, arguments)

    def _member(self, members: Any, at: int) -> Any:
        return self._call("PyTuple_GetItem", _OBJECT, members, self._size(at))

    def _constant(self, at: int) -> Any:
        return self._member(self._constants, at)

    def _expected(self) -> Any:
        return self._constant(next(self._expectations))

    def _field(self, value: Any, word: int, kind: Any) -> Any:
        address = self.builder.gep(
            value, [self._size(self._python.header + word * self._python.word)]
        )
        return self.builder.load(self.builder.bitcast(address, kind.as_pointer()))

    def _require(self, found: Any, wanted: Any) -> None:
        onward = self.builder.append_basic_block()
        self.builder.cbranch(self.builder.icmp_signed("==", found, wanted), onward, self._mismatch)
        self.builder.position_at_end(onward)

    def _require_instance(self, value: Any) -> None:
        self._require(self._call("PyObject_IsInstance", _INT, value, self._expected()), _INT(1))

    def _numpy_fields(self, value: Any, places: dict[str, tuple[int, Any]]) -> dict[str, Any]:
        self._require_instance(value)
        fields = {name: self._field(value, *place) for name, place in places.items()}
        comparison = fields["dtype"], self._expected(), _INT(_EQUAL)
        self._require(self._call("PyObject_RichCompareBool", _INT, *comparison), _INT(1))
        return fields

    def _unpack(self, value: Any, argument: Argument) -> Any:
        """Check a Python object, in the order of `expectations`, and return it as Numba's value."""
        match argument:
            case Number(kind):
                self._require_instance(value)
                if kind is float:
                    return self._call("PyFloat_AsDouble", _DOUBLE, value)
                if kind is int:
                    return self._call("PyLong_AsLongLong", _INT64, value)
                return cgutils.is_not_null(self.builder, self._call("PyObject_IsTrue", _INT, value))
            case Array():
                return self._unpack_array(self._numpy_fields(value, _ARRAY_FIELDS), argument)
            case Record():
                pointer = self.context.get_value_type(numba_type(argument))
                data = self._numpy_fields(value, _RECORD_FIELDS)["data"]
                return self.builder.bitcast(data, pointer)
            case Tuple(_, members):
                self._require(self._field(value, *_CLASS), self._expected())
                self._require(
                    self._call("PyTuple_Size", self._size, value), self._size(len(members))
                )
                parts = [self._unpack(self._member(value, at), m) for at, m in enumerate(members)]
                return self.context.make_tuple(self.builder, numba_type(argument), parts)

    def _unpack_array(self, fields: dict[str, Any], argument: Array) -> Any:
        builder, flags = self.builder, _INT(_CONTIGUOUS | _WRITABLE)
        wanted = _CONTIGUOUS * argument.is_contiguous | _WRITABLE * argument.is_writable
        self._require(fields["axes"], _INT(argument.axes))
        self._require(builder.and_(fields["flags"], flags), _INT(wanted))
        shape, strides = (self._sizes(fields[name], argument.axes) for name in ("shape", "strides"))
        array = self.context.make_array(numba_type(argument))(self.context, builder)
        data = builder.bitcast(fields["data"], array.data.type)
        populate_array(array, data, shape, strides, argument.dtype.itemsize, None)
        return array._getvalue()

    def _sizes(self, address: Any, length: int) -> list[Any]:
        """Read an array of Python's sizes, and return them as wide as Numba's."""
        builder = self.builder
        first = builder.bitcast(address, self._size.as_pointer())
        sizes = [builder.load(builder.gep(first, [self._size(at)])) for at in range(length)]
        return [builder.sext(size, cgutils.intp_t) for size in sizes]

    def _pack(self, value: Any, kind: Any) -> Any:
        """Make a Python object of a kernel's result: nothing, a number, or a tuple of numbers."""
        builder = self.builder
        if isinstance(kind, types.Boolean):
            return self._call("PyBool_FromLong", _OBJECT, builder.zext(value, self._size))
        if isinstance(kind, types.Integer):
            wide = self.context.cast(builder, value, kind, types.int64)
            return self._call("PyLong_FromLongLong", _OBJECT, wide)
        if isinstance(kind, types.Float):
            wide = self.context.cast(builder, value, kind, types.float64)
            return self._call("PyFloat_FromDouble", _OBJECT, wide)
        kinds = [] if kind == types.none else [*kind]
        members = [self._pack(builder.extract_value(value, at), k) for at, k in enumerate(kinds)]
        layout = f"({'N' * len(members)})" if members else ""  # With no layout, it makes None.
        shape = ir.FunctionType(_OBJECT, [_OBJECT], var_arg=True)
        build = cgutils.get_or_insert_function(builder.module, shape, "Py_BuildValue")
        text = self.context.insert_const_string(builder.module, layout)
        return builder.call(build, [text, *members])
