"""Explicit vectors and bit tricks for kernels.

These emit plain LLVM vector code of any width. LLVM splits it into the registers that the CPU
has, so the same source serves AVX-512, AVX2, SSE, NEON and WebAssembly.

No product is fused with a sum, and lanes are summed in a fixed order. So every target rounds alike.
A difference in the last bit could change a shortlist of replies, and with it an equity by 0.001.
"""

from collections.abc import Callable
from typing import Any

from .compiler import intrinsic as intrinsic
from .native import simd128
from .native.lazy import Vector as Vector
from .native.lazy import cgutils, ir, types
from .target import TARGET, WEBASSEMBLY

Emit = Callable[..., Any]


def _int32(number: int) -> Any:
    return ir.IntType(32)(number)


def _int64(number: int) -> Any:
    return ir.IntType(64)(number)


def _widened(builder: Any, bits: Any) -> Any:
    return builder.zext(bits, ir.IntType(64))


def _address(context: Any, builder: Any, signature: Any, args: Any, vector: Any) -> Any:
    """Return a pointer to the vector at `args[1]` in the flattened array `args[0]`."""
    array = context.make_array(signature.args[0])(context, builder, args[0])
    if context.enable_boundscheck:
        for index in (args[1], builder.add(args[1], _int64(vector.lanes - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    first = builder.gep(array.data, [args[1]])
    return builder.bitcast(first, context.get_value_type(vector).as_pointer())


def _operands(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any]:
    """Return both operands as vectors. A scalar on the right is copied to every lane."""
    vector, other = signature.args
    if hasattr(other, "lanes"):
        return args[0], args[1]
    scalar = context.cast(builder, args[1], other, vector.element)
    single = builder.insert_element(args[0], scalar, _int32(0))
    lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), vector.lanes), None)
    return args[0], builder.shuffle_vector(single, single, lane_zero)


@intrinsic
def load(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    """Read `lanes` numbers from a flat index of a contiguous array. `lanes` must be a constant."""
    vector = Vector(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, vector)
        return builder.load(pointer, align=1, typ=context.get_value_type(vector))

    return vector(array, types.int64, lanes), emit


@intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    """Write a vector at a flat index of a contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=1)

    return types.void(array, types.int64, vector), emit


def _lane_by_lane(name: str, operation: Emit) -> Emit:
    def typer(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return operation(builder, *_operands(context, builder, signature, args))

        return left(left, right), emit

    typer.__name__ = name
    return intrinsic(typer)


def _comparison(name: str, operator: str) -> Emit:
    """Build a comparison whose answer is an integer with a bit for each lane."""

    def typer(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            floats = left.element == types.float32
            compare = builder.fcmp_ordered if floats else builder.icmp_signed
            answers = compare(operator, *_operands(context, builder, signature, args))
            if TARGET == WEBASSEMBLY:
                return simd128.lane_bits(builder, answers, left.element.bitwidth)
            return _widened(builder, builder.bitcast(answers, ir.IntType(left.lanes)))

        return types.int64(left, right), emit

    typer.__name__ = name
    return intrinsic(typer)


add = _lane_by_lane("add", lambda b, x, y: b.fadd(x, y))
subtract = _lane_by_lane("subtract", lambda b, x, y: b.fsub(x, y))
multiply = _lane_by_lane("multiply", lambda b, x, y: b.fmul(x, y))
maximum = _lane_by_lane("maximum", lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))
minimum = _lane_by_lane("minimum", lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
add_integers = _lane_by_lane("add_integers", lambda b, x, y: b.add(x, y))
lanes_above = _comparison("lanes_above", ">")
lanes_unequal = _comparison("lanes_unequal", "!=")


@intrinsic
def to_floats(_: Any, vector: Any) -> Any:
    """Convert a vector of unsigned integers to float32."""
    floats = Vector(types.float32, vector.lanes)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.uitofp(args[0], context.get_value_type(floats))

    return floats(vector), emit


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """Return the sum of a float vector's lanes, whose number must be a power of two."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = args[0]
        while half := sums.type.count // 2:
            picks = (ir.VectorType(ir.IntType(32), half)([*range(n, n + half)]) for n in (0, half))
            sums = builder.fadd(*(builder.shuffle_vector(sums, sums, each) for each in picks))
        return builder.extract_element(sums, _int32(0))

    return types.float32(vector), emit


@intrinsic
def fetch_and_add(_: Any, array: Any, at: Any, amount: Any) -> Any:
    """Add to a 64-bit number that threads share, and return what it was.

    A thread that sees the sum also sees all that the adding thread wrote before.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, Vector(types.int64, 1))
        number = builder.bitcast(pointer, ir.IntType(64).as_pointer())
        return builder.atomic_rmw("add", number, args[2], "acq_rel")

    return types.int64(array, types.int64, types.int64), emit


def _on_bits(name: str, operation: Emit) -> Emit:
    def typer(_: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: operation(builder, args[0])

    typer.__name__ = name
    return intrinsic(typer)


bit_count = _on_bits("bit_count", lambda b, x: b.ctpop(x))
bit_length = _on_bits("bit_length", lambda b, x: b.sub(_int64(64), b.ctlz(x, cgutils.false_bit)))
trailing_zeros = _on_bits("trailing_zeros", lambda b, x: b.cttz(x, cgutils.false_bit))
reverse_32_bits = _on_bits(
    "reverse_32_bits", lambda b, x: _widened(b, b.bitreverse(b.trunc(x, ir.IntType(32))))
)
