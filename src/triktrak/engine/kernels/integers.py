"""Vectors of 16-bit integers, which a CPU multiplies twice as fast as floats, and conversions.

As in `vectors.py`, this is plain LLVM code. LLVM recognises these patterns and picks the CPU's
instruction for each, such as `vpdpwssd` or `pmaddwd` for the products of pairs.
"""

from collections.abc import Iterable
from typing import Any

from .native import simd128
from .native.lazy import ir, types
from .target import TARGET, WEBASSEMBLY
from .vectors import Emit, Vector, intrinsic

# Adding this to a small float leaves its nearest whole number in the low bits.
ROUNDER = 1.5 * 2**23


def _integers(bits: int, lanes: int) -> Any:
    return ir.VectorType(ir.IntType(bits), lanes)


def _pick(builder: Any, vector: Any, lanes: Iterable[int]) -> Any:
    places = list(lanes)
    return builder.shuffle_vector(vector, vector, _integers(32, len(places))(places))


def _widened(builder: Any, shorts: Any) -> Any:
    return builder.sext(shorts, _integers(32, shorts.type.count))


def _conversion(name: str, element: str, lanes_each: int, operation: Emit) -> Emit:
    """Build an intrinsic that makes one lane of `element` from each `lanes_each` lanes."""

    def typer(_: Any, vector: Any) -> Any:
        result = Vector(getattr(types, element), vector.lanes // lanes_each)

        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return operation(builder, args[0], context.get_value_type(result))

        return result(vector), emit

    typer.__name__ = name
    return intrinsic(typer)


def _bits(builder: Any, floats: Any) -> Any:
    return builder.bitcast(floats, _integers(32, floats.type.count))


def _power_of_two(builder: Any, rounded: Any, result: Any) -> Any:
    bits = _bits(builder, rounded)
    exponents = builder.add(bits, bits.type([127] * result.count))
    return builder.bitcast(builder.shl(exponents, bits.type([23] * result.count)), result)


# These two take floats to which ROUNDER was added.
to_shorts = _conversion("to_shorts", "int16", 1, lambda b, x, to: b.trunc(_bits(b, x), to))
power_of_two = _conversion("power_of_two", "float32", 1, _power_of_two)

signed_to_floats = _conversion("signed_to_floats", "float32", 1, lambda b, x, to: b.sitofp(x, to))
as_pairs = _conversion("as_pairs", "int32", 2, lambda b, x, to: b.bitcast(x, to))


@intrinsic
def zeros(_: Any, lanes: Any) -> Any:
    """Return a vector of 32-bit zeros. `lanes` must be a constant."""
    result = Vector(types.int32, lanes.literal_value)
    return result(lanes), lambda context, *_: context.get_value_type(result)(None)


@intrinsic
def first_lanes(_: Any, vector: Any, lanes: Any) -> Any:
    """Return the first lanes of a vector. `lanes` must be a constant."""
    result = Vector(vector.element, lanes.literal_value)
    return result(vector, lanes), lambda _c, b, _s, args: _pick(b, args[0], range(result.lanes))


@intrinsic
def add_pair_products(_: Any, sums: Any, left: Any, right: Any) -> Any:
    """Add to each 32-bit sum the products of a pair of 16-bit lanes.

    If `right` holds only one pair, it is used for every sum.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        factors = args[2]
        if right.lanes == 2:
            pair = builder.bitcast(factors, _integers(32, 1))
            factors = builder.bitcast(_pick(builder, pair, [0] * sums.lanes), args[1].type)
        if TARGET == WEBASSEMBLY:
            return builder.add(args[0], simd128.pair_products(builder, args[1], factors))
        products = builder.mul(_widened(builder, args[1]), _widened(builder, factors))
        even, odd = (_pick(builder, products, range(at, left.lanes, 2)) for at in (0, 1))
        return builder.add(args[0], builder.add(even, odd))

    return sums(sums, left, right), emit


def _lane_by_lane(name: str, operation: Emit) -> Emit:
    def typer(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda _c, builder, _s, args: operation(builder, *args)

    typer.__name__ = name
    return intrinsic(typer)


def _high_products(builder: Any, left: Any, right: Any) -> Any:
    products = builder.mul(_widened(builder, left), _widened(builder, right))
    halves = builder.lshr(products, products.type([16] * left.type.count))
    return builder.trunc(halves, left.type)


subtract_integers = _lane_by_lane("subtract_integers", lambda b, x, y: b.sub(x, y))
larger = _lane_by_lane("larger", lambda b, x, y: b.select(b.icmp_signed(">", x, y), x, y))
smaller = _lane_by_lane("smaller", lambda b, x, y: b.select(b.icmp_signed("<", x, y), x, y))
high_products = _lane_by_lane("high_products", _high_products)  # the upper 16 bits of each


@intrinsic
def largest(_: Any, vector: Any) -> Any:
    """Return the largest lane of a float vector whose length is a power of two."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        rest = args[0]
        while (half := rest.type.count // 2) > 0:
            low, high = (_pick(builder, rest, range(at, at + half)) for at in (0, half))
            rest = builder.select(builder.fcmp_ordered(">", low, high), low, high)
        return builder.extract_element(rest, ir.IntType(32)(0))

    return types.float32(vector), emit
