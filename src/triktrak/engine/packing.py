"""A net's weights as `kernels/network.py` reads them."""

from collections.abc import Sequence

import numpy as np

from .kernels.layout import (
    FIRST_BLOCK,
    FULL_SCALE,
    INPUT_SCALE,
    LATER_BLOCK,
    LAYER,
    PADDED_INPUTS,
    Floats,
    Nets,
    Shorts,
)


def pack(nets: Sequence[Sequence[Floats]]) -> Nets:
    """Pack the layers of a net, and those of its specialist if it has one."""
    weights, factors, layers = list[Shorts](), list[Floats](), []
    for net in nets:
        rows = PADDED_INPUTS
        for depth, layer in enumerate(net):
            shorts, scales_and_biases = _packed_layer(layer, rows, is_first=not depth)
            rows = scales_and_biases.shape[1]
            layers.append((rows, sum(map(len, weights)), sum(map(len, factors))))
            weights.append(shorts)
            factors.append(scales_and_biases.ravel())
    return Nets(
        np.concatenate(weights),
        np.concatenate(factors),
        np.array(layers, LAYER),
        np.cumsum([0, *map(len, nets)], dtype=np.int64),
    )


def _packed_layer(layer: Floats, rows: int, is_first: bool) -> tuple[Shorts, Floats]:
    """Return a layer's weights as 16-bit integers, and its scales and biases.

    The weights are ordered by block of units, then by pair of inputs, and then by unit.
    """
    block = FIRST_BLOCK if is_first else LATER_BLOCK
    layer = np.pad(layer, ((0, rows + 1 - len(layer)), (0, -layer.shape[1] % block)))
    scales = np.maximum(np.linalg.norm(layer[1:], axis=0), 1e-12) / FULL_SCALE
    shorts = np.rint(layer[1:] / scales).astype(np.int16)
    by_block = shorts.reshape(rows // 2, 2, -1, block).transpose(2, 0, 3, 1).ravel()
    return by_block, np.stack([scales / INPUT_SCALE if is_first else scales, layer[0]])
