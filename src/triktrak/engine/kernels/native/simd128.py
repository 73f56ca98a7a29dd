"""The vector instructions of WebAssembly that LLVM does not find, or gets wrong, by itself."""

from collections.abc import Iterable
from typing import Any

from .lazy import cgutils, ir

_REGISTER_BITS = 128


def _pick(builder: Any, left: Any, right: Any, lanes: Iterable[int]) -> Any:
    places = list(lanes)
    return builder.shuffle_vector(left, right, ir.VectorType(ir.IntType(32), len(places))(places))


def _registers(builder: Any, integers: Any) -> list[Any]:
    """Split a vector of integers into the registers that it fills."""
    lanes = _REGISTER_BITS // integers.type.element.width
    firsts = range(0, integers.type.count, lanes)
    return [_pick(builder, integers, integers, range(at, at + lanes)) for at in firsts]


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    shape = ir.FunctionType(result, [each.type for each in arguments])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.wasm.{name}")
    return builder.call(function, arguments)


def pair_products(builder: Any, left: Any, right: Any) -> Any:
    """Return the 32-bit sum of the products in each pair of 16-bit lanes."""
    pairs = zip(_registers(builder, left), _registers(builder, right), strict=True)
    parts = [_call(builder, "dot", ir.VectorType(ir.IntType(32), 4), *pair) for pair in pairs]
    while len(parts) > 1:
        halves = zip(parts[::2], parts[1::2], strict=True)
        parts = [_pick(builder, low, high, range(2 * low.type.count)) for low, high in halves]
    return parts[0]


def lane_bits(builder: Any, answers: Any, width: int) -> Any:
    """Return a 64-bit integer with a bit for each answer to a comparison of `width`-bit lanes.

    A plain `bitcast` of more than 16 answers is silently miscompiled for WebAssembly.
    """
    masks = builder.sext(answers, ir.VectorType(ir.IntType(width), answers.type.count))
    bits = ir.IntType(64)(0)
    for at, register in enumerate(_registers(builder, masks)):
        lanes = register.type.count
        part = _call(builder, f"bitmask.v{lanes}i{width}", ir.IntType(32), register)
        bits = builder.or_(bits, builder.shl(builder.zext(part, bits.type), bits.type(at * lanes)))
    return bits
