"""Transposing a square of floats with vector shuffles."""

from typing import Any

from .compiler import inlined, intrinsic
from .layout import Floats
from .native.lazy import Vector, ir
from .vectors import load, store

TILE = 16
SQUARE = TILE * TILE


@intrinsic
def _interleave(_: Any, left: Any, right: Any) -> Any:
    """Return one vector whose lanes are taken from two vectors in turn."""
    order = [lane // 2 + lane % 2 * left.lanes for lane in range(2 * left.lanes)]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
        return builder.shuffle_vector(*args, lanes)

    return Vector(left.element, len(order))(left, right), emit


@inlined
def transpose(
    source: Floats, start: int, target: Floats, first: int, stride: int, spare: Floats
) -> None:
    """Copy TILE rows of TILE floats as columns. In both arrays the rows are `stride` apart.

    `spare` has room for two squares. Interleaving four rows that are evenly spread over a square,
    and doing so again with the result, transposes it.
    """
    for row in range(TILE // 4):
        at, step = start + row * stride, TILE // 4 * stride
        even = _interleave(load(source, at, TILE), load(source, at + 2 * step, TILE))
        odd = _interleave(load(source, at + step, TILE), load(source, at + 3 * step, TILE))
        store(spare, 4 * TILE * row, _interleave(even, odd))
    for row in range(TILE // 4):
        at, step = row * TILE, SQUARE // 4
        even = _interleave(load(spare, at, TILE), load(spare, at + 2 * step, TILE))
        odd = _interleave(load(spare, at + step, TILE), load(spare, at + 3 * step, TILE))
        store(spare, SQUARE + 4 * TILE * row, _interleave(even, odd))
    for row in range(TILE):
        store(target, first + row * stride, load(spare, SQUARE + row * TILE, TILE))
