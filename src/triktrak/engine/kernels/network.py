"""The forward pass.

Every layer skips the inputs that are zero. After a ReLU most are; and the first layer is given
only what changed since the board before, which for plays of one roll is little.

`weights` holds the layers in turn, each as blocks of BLOCK outputs: a row of biases, then a row
for each input. `widths` are the layers' outputs, the last padded to one block.
"""

import math

import numpy as np

from .board import possible_outcomes
from .compiler import helper, inlined, kernel
from .inputs import encode
from .layout import BATCH, BLOCK, INPUTS, OUTCOMES, Bytes, Floats, Integers, Workspace
from .vectors import (
    add,
    add_integers,
    bit_count,
    lanes_unequal,
    load,
    maximum,
    multiply,
    store,
    subtract,
)

# For each byte, the places of its set bits, first.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.int16)
_INPUT_STRIDE = -(-INPUTS // BLOCK) * BLOCK


@helper
def _list_active(work: Workspace, signals: Floats, count: int, width: int) -> None:
    """List, for each of `count` rows, the signals that are not zero."""
    end = 0
    for row in range(count):
        for block in range(0, width, BLOCK):
            for eighth in range(BLOCK // 8):
                start = block + 8 * eighth
                bits = lanes_unequal(load(signals, row * width + start, 8), 0)
                store(work.active, end, add_integers(load(_SET_BITS, bits * 8, 8), start))
                end += bit_count(bits)
        work.active_ends[row] = end


@helper
def _run_layers(work: Workspace, weights: Floats, widths: Integers, count: int) -> None:
    """Take the changes of input in `work.signals[0]` to logits in the half that is last written."""
    rows, stride, biases = INPUTS, _INPUT_STRIDE, 0
    for layer in range(len(widths)):
        signals, outputs = work.signals[layer & 1], work.signals[~layer & 1]
        width = widths[layer]
        floor = np.float32(0 if layer < len(widths) - 1 else -math.inf)
        _list_active(work, signals, count, stride)
        for block in range(0, width, BLOCK):
            sums = load(weights, biases, BLOCK)
            at = 0
            for board in range(count):
                if layer > 0:
                    sums = load(weights, biases, BLOCK)
                while at < work.active_ends[board]:
                    row = work.active[np.uint64(at)]
                    signal = signals[np.uint64(board * stride + row)]
                    row_weights = load(weights, biases + (row + 1) * BLOCK, BLOCK)
                    sums = add(sums, multiply(row_weights, signal))
                    at += 1
                store(outputs, board * width + block, maximum(sums, floor))
            biases += (rows + 1) * BLOCK
        rows = stride = width


@inlined
def _softmax(logits: Floats, possible: int, chances: Floats) -> None:
    top, mass = np.float32(-math.inf), np.float32(0)
    for outcome in range(OUTCOMES):
        top = max(top, logits[outcome] if possible >> outcome & 1 else top)
    for outcome in range(OUTCOMES):
        chances[outcome] = math.exp(logits[outcome] - top) if possible >> outcome & 1 else 0
        mass += chances[outcome]
    for outcome in range(OUTCOMES):
        chances[outcome] /= mass


@kernel
def judge(
    work: Workspace, weights: Floats, widths: Integers, boards: Bytes, chances: Floats
) -> None:
    """Write the chance of each outcome for each board."""
    changes, logits = work.signals[0], work.signals[len(widths) & 1]
    for first in range(0, len(boards), BATCH):
        count = min(BATCH, len(boards) - first)
        for row in range(count):
            inputs, previous = work.inputs[row & 1], work.inputs[~row & 1]
            encode(boards[first + row], inputs)
            for at in range(0, _INPUT_STRIDE, BLOCK):
                change = load(inputs, at, BLOCK)
                if row > 0:
                    change = subtract(change, load(previous, at, BLOCK))
                store(changes, row * _INPUT_STRIDE + at, change)
        _run_layers(work, weights, widths, count)
        for row in range(count):
            possible = possible_outcomes(boards[first + row])
            _softmax(logits[row * BLOCK :], possible, chances[first + row])


@kernel
def describe(boards: Bytes, inputs: Floats, possible: Bytes) -> None:
    """Write each board's inputs, and a 1 for each outcome that can still happen."""
    for row in range(len(boards)):
        encode(boards[row], inputs[row])
        bits = possible_outcomes(boards[row])
        for outcome in range(OUTCOMES):
            possible[row, outcome] = bits >> outcome & 1
