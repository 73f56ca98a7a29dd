"""The forward pass, in 16-bit integers. `engine/packing.py` lays the weights out.

The first layer is given only the inputs that differ from the previous board, and the plays of one
roll differ in few. Its sums are exact, so a result does not depend on the other boards in the
batch.

In the other layers, each board's signals and each unit's weights are scaled to a length of
FULL_SCALE, so that no sum can overflow. BOARDS_AT_ONCE boards share each load of the weights.
"""

import math
from typing import Any

import numpy as np

from .compiler import helper, inlined, kernel, pasted
from .hard import is_hard
from .integers import (
    ROUNDER,
    add_pair_products,
    as_pairs,
    first_lanes,
    largest,
    power_of_two,
    signed_to_floats,
    subtract_integers,
    to_shorts,
    zeros,
)
from .layout import (
    BATCH,
    BOARDS_AT_ONCE,
    ENDINGS,
    FIRST_BLOCK,
    FULL_SCALE,
    INPUT_SCALE,
    KNEE,
    LATER_BLOCK,
    OUTCOMES,
    PADDED_INPUTS,
    SIDE,
    SIDE_INPUTS,
    Bytes,
    Floats,
    Layer,
    Model,
    Nets,
    Rules,
    Workspace,
)
from .vectors import (
    add,
    add_integers,
    bit_count,
    lanes_unequal,
    load,
    maximum,
    minimum,
    multiply,
    store,
    subtract,
    total,
)

_LANES = 16
_PAIRS = 2 * _LANES
_LOGITS = max(LATER_BLOCK, _LANES)  # the width of the last layer, once it is padded to whole blocks
_FIRST_ROW, _LATER_ROW = 2 * FIRST_BLOCK, 2 * LATER_BLOCK  # the weights of a pair of inputs

# For each byte, the places of its bits, with the set bits first.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.int16)
# For each set of endings, 1 in the lanes of those wins, and of those losses.
_WINS = (np.arange(1 << ENDINGS)[:, None] >> np.arange(_LANES) & 1).astype(np.float32)
_LOSSES = np.roll(_WINS, ENDINGS, axis=1)
_POWER_SERIES = tuple(math.log(2) ** n / math.factorial(n) for n in range(5, 0, -1))
_LOG2_E = 1 / math.log(2)


@inlined
def _encode(rules: Rules, board: Bytes, inputs: Floats) -> None:
    rules.encode_side(board[:SIDE], board[SIDE:], inputs[:SIDE_INPUTS])
    rules.encode_side(board[SIDE:], board[:SIDE], inputs[SIDE_INPUTS:])


@inlined
def _possible_outcomes(rules: Rules, board: Bytes) -> int:
    """Return a bit for each outcome that can still happen. A finished game has one bit."""
    outcome: int = rules.outcome(board)
    if outcome >= 0:
        return 1 << outcome
    mine, theirs, contact = board[:SIDE], board[SIDE:], rules.in_contact(board)
    wins: int = rules.endings_left(theirs, mine, contact)
    losses: int = rules.endings_left(mine, theirs, contact)
    return wins | losses << ENDINGS


@inlined
def _list_changes(work: Workspace, count: int) -> None:
    """Round each board's inputs, and list the pairs of them that differ from the board before."""
    end = 0
    for row in range(count):
        for at in range(0, PADDED_INPUTS, _PAIRS):
            place = row * PADDED_INPUTS + at
            inputs = to_shorts(
                add(multiply(load(work.inputs, place, _PAIRS), INPUT_SCALE), ROUNDER)
            )
            change = (
                subtract_integers(inputs, load(work.last_inputs, at, _PAIRS)) if row else inputs
            )
            store(work.last_inputs, at, inputs)
            store(work.shorts, place, change)
            bits = lanes_unequal(as_pairs(change), 0)
            for start in range(0, _LANES, 8):
                byte = bits >> start & 0xFF
                pairs = add_integers(load(_SET_BITS, byte * 8, 8), at // 2 + start)
                store(work.changed, end, pairs)
                end += bit_count(byte)
        work.changed_ends[row] = end


@inlined
def _activated(sums: Any) -> Any:
    signals = maximum(sums, 0)
    bent = minimum(signals, KNEE)
    return multiply(bent, subtract(add(signals, signals), bent))


@inlined
def _run_first_layer(work: Workspace, nets: Nets, layer: Layer, count: int) -> None:
    width = layer.width
    for block in range(0, width, FIRST_BLOCK):
        weights, factors = layer.weights + block * PADDED_INPUTS, layer.factors + block
        sums, at = zeros(FIRST_BLOCK), 0
        for row in range(count):
            end = work.changed_ends[row]
            while at < end:
                pair = work.changed[np.uint64(at)]
                sums = add_pair_products(
                    sums,
                    load(nets.weights, weights + pair * _FIRST_ROW, _FIRST_ROW),
                    load(work.shorts, row * PADDED_INPUTS + 2 * pair, 2),
                )
                at += 1
            scaled = multiply(signed_to_floats(sums), load(nets.factors, factors, FIRST_BLOCK))
            biased = add(scaled, load(nets.factors, factors + width, FIRST_BLOCK))
            store(work.signals, row * width + block, biased)


@inlined
def _activate(work: Workspace, count: int, width: int) -> None:
    """Apply the activation to the sums in `work.signals`, and scale them into `work.shorts`."""
    for row in range(count):
        squares = signed_to_floats(zeros(_PAIRS))
        for at in range(row * width, (row + 1) * width, _PAIRS):
            signals = _activated(load(work.signals, at, _PAIRS))
            store(work.signals, at, signals)
            squares = add(squares, multiply(signals, signals))
        work.units[row] = np.sqrt(total(squares) + np.float32(1e-12)) * np.float32(1 / FULL_SCALE)
    for row in range(count):
        scale = np.float32(1) / work.units[row]
        for at in range(row * width, (row + 1) * width, _PAIRS):
            signals = multiply(load(work.signals, at, _PAIRS), scale)
            store(work.shorts, at, to_shorts(add(signals, ROUNDER)))


@inlined
def _run_later_layer(work: Workspace, nets: Nets, layer: Layer, count: int, rows: int) -> None:
    """Compute the sums of a layer after the first, for BOARDS_AT_ONCE boards at a time.

    If the last group is not full, its spare rows sum stale data, which nothing reads.
    """
    width = layer.width
    for block in range(0, width, LATER_BLOCK):
        weights = layer.weights + block * rows
        scales = load(nets.factors, layer.factors + block, LATER_BLOCK)
        biases = load(nets.factors, layer.factors + width + block, LATER_BLOCK)
        for row in range(0, count, BOARDS_AT_ONCE):
            a = b = c = d = zeros(LATER_BLOCK)
            for pair in range(rows // 2):
                at = row * rows + 2 * pair
                shared = load(nets.weights, weights + pair * _LATER_ROW, _LATER_ROW)
                a = add_pair_products(a, shared, load(work.shorts, at, 2))
                b = add_pair_products(b, shared, load(work.shorts, at + rows, 2))
                c = add_pair_products(c, shared, load(work.shorts, at + 2 * rows, 2))
                d = add_pair_products(d, shared, load(work.shorts, at + 3 * rows, 2))
            for member, sums in enumerate((a, b, c, d)):
                scaled = multiply(
                    signed_to_floats(sums), multiply(scales, work.units[row + member])
                )
                store(work.signals, (row + member) * width + block, add(scaled, biases))


@helper
def _run_layers(work: Workspace, nets: Nets, net: int, count: int) -> None:
    """Run `count` rows of `work.inputs`, leaving rows of _LOGITS numbers in `work.signals`."""
    _list_changes(work, count)
    first = nets.first_layers[net]
    _run_first_layer(work, nets, nets.layers[first], count)
    for at in range(first + 1, nets.first_layers[net + 1]):
        rows = nets.layers[at - 1].width
        _activate(work, count, rows)
        _run_later_layer(work, nets, nets.layers[at], count, rows)


@inlined
def _softmax(logits: Any, possible: int) -> Any:
    mask = add(
        load(_WINS, (possible & (1 << ENDINGS) - 1) * _LANES, _LANES),
        load(_LOSSES, (possible >> ENDINGS) * _LANES, _LANES),
    )
    logits = add(logits, multiply(subtract(mask, 1), 1e9))
    exponents = maximum(multiply(subtract(logits, largest(logits)), _LOG2_E), -80)
    rounded = add(exponents, ROUNDER)
    rest = subtract(exponents, subtract(rounded, ROUNDER))
    series = multiply(rest, 0)
    for coefficient in _POWER_SERIES:
        series = multiply(add(series, coefficient), rest)
    odds = multiply(multiply(add(series, 1), mask), power_of_two(rounded))
    return multiply(odds, np.float32(1) / total(odds))


@pasted
def run_net(work: Workspace, model: Model, boards: Bytes, chances: Floats) -> None:
    """Write the chance of each outcome for each board, by the net or by its specialist."""
    nets = len(model.nets.first_layers) - 1
    left = len(boards)
    for net in range(nets):
        row = 0
        while left and row < len(boards):
            count = 0
            while count < BATCH and row < len(boards):
                if nets == 1 or is_hard(boards[row]) == net:
                    _encode(model.rules, boards[row], work.inputs[count])
                    work.members[count], count = row, count + 1
                row += 1
            if count:
                _run_layers(work, model.nets, net, count)
            left -= count
            for at in range(count):
                member = work.members[at]
                possible = _possible_outcomes(model.rules, boards[member])
                found = _softmax(load(work.signals, at * _LOGITS, _LANES), possible)
                store(chances[member], 0, first_lanes(found, OUTCOMES))


@kernel
def encode_boards(rules: Rules, boards: Bytes, inputs: Floats, possible: Bytes) -> None:
    """Write each board's inputs, and a 1 for each outcome that can still happen."""
    for row in range(len(boards)):
        _encode(rules, boards[row], inputs[row])
        bits = _possible_outcomes(rules, boards[row])
        for outcome in range(OUTCOMES):
            possible[row, outcome] = bits >> outcome & 1
