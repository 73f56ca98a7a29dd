"""The forward pass.

Boards go through in teams of two, so each weight that is loaded is used twice. A layer
skips the inputs that are zero for the whole team. After a ReLU about half are; and the first layer
is given only what changed since the team before, which for plays of one roll is little.

`weights` holds the layers in turn, each as blocks of BLOCK outputs: a row of biases, then a row
for each input. `widths` are the layers' outputs, the last padded to one block.
"""

import math
from typing import Any

import numpy as np

from .compiler import helper, inlined, kernel, pasted
from .layout import (
    BATCH,
    BLOCK,
    ENDINGS,
    INPUTS,
    KNEE,
    OUTCOMES,
    PADDED_INPUTS,
    SIDE,
    SIDE_INPUTS,
    TEAM,
    Brain,
    Bytes,
    Floats,
    Integers,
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
)

# For each byte, the places of its set bits, first.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.int16)


@inlined
def _encode(rules: Rules, board: Bytes, inputs: Floats) -> None:
    rules.encode_side(board[:SIDE], board[SIDE:], inputs[:SIDE_INPUTS])
    rules.encode_side(board[SIDE:], board[:SIDE], inputs[SIDE_INPUTS:])


@inlined
def _possible_outcomes(rules: Rules, board: Bytes) -> int:
    """A bit for each outcome that can still happen; one bit if the game is over."""
    outcome: int = rules.outcome(board)
    if outcome >= 0:
        return 1 << outcome
    mine, theirs, contact = board[:SIDE], board[SIDE:], rules.in_contact(board)
    wins: int = rules.endings_left(theirs, mine, contact)
    losses: int = rules.endings_left(mine, theirs, contact)
    return wins | losses << ENDINGS


@helper
def _list_active(work: Workspace, signals: Floats, teams: int, width: int) -> None:
    """List, for each team, the signals that are not zero for some board of it."""
    end = 0
    for team in range(teams):
        for block in range(0, width, BLOCK):
            at = team * TEAM * width + block
            bits = lanes_unequal(load(signals, at, BLOCK), 0)
            bits |= lanes_unequal(load(signals, at + width, BLOCK), 0)
            for start in range(0, BLOCK, 8):
                byte = bits >> start & 0xFF
                store(work.active, end, add_integers(load(_SET_BITS, byte * 8, 8), block + start))
                end += bit_count(byte)
        work.active_ends[team] = end


@inlined
def activated(sums: Any, floor: Any, squared: bool) -> Any:
    signals = maximum(sums, floor)
    bent = minimum(signals, KNEE)
    return multiply(bent, subtract(add(signals, signals), bent)) if squared else signals


@helper
def _run_layers(work: Workspace, weights: Floats, widths: Integers, teams: int) -> None:
    """Take the changes of input in `work.signals[0]` to logits in the half that is last written."""
    rows, stride, biases = INPUTS, PADDED_INPUTS, 0
    for layer in range(len(widths)):
        signals, outputs = work.signals[layer & 1], work.signals[~layer & 1]
        width = widths[layer]
        floor = np.float32(0 if layer < len(widths) - 1 else -math.inf)
        squared = layer < len(widths) - 1
        _list_active(work, signals, teams, stride)
        for block in range(0, width, BLOCK):
            first = second = load(weights, biases, BLOCK)
            at = 0
            for team in range(teams):
                if layer > 0:
                    first = second = load(weights, biases, BLOCK)
                while at < work.active_ends[team]:
                    row = work.active[np.uint64(at)]
                    column = team * TEAM * stride + row
                    factors = load(weights, biases + (row + 1) * BLOCK, BLOCK)
                    first = add(first, multiply(factors, signals[np.uint64(column)]))
                    second = add(second, multiply(factors, signals[np.uint64(column + stride)]))
                    at += 1
                place = team * TEAM * width + block
                store(outputs, place, activated(first, floor, squared))
                store(outputs, place + width, activated(second, floor, squared))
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


@pasted
def run_net(work: Workspace, brain: Brain, boards: Bytes, chances: Floats) -> None:
    """Write the chance of each outcome for each board."""
    changes, logits = work.signals[0], work.signals[len(brain.widths) & 1]
    for first in range(0, len(boards), BATCH):
        count = min(BATCH, len(boards) - first)
        teams = (count + TEAM - 1) // TEAM
        for row in range(teams * TEAM):
            # The last team is filled up with copies of the last board.
            inputs = work.inputs[min(row, count - 1) % (2 * TEAM)]
            previous = work.inputs[(row + TEAM) % (2 * TEAM)]
            if row < count:
                _encode(brain.rules, boards[first + row], inputs)
            for at in range(0, PADDED_INPUTS, BLOCK):
                change = load(inputs, at, BLOCK)
                if row >= TEAM:
                    change = subtract(change, load(previous, at, BLOCK))
                store(changes, row * PADDED_INPUTS + at, change)
        _run_layers(work, brain.weights, brain.widths, teams)
        for row in range(count):
            possible = _possible_outcomes(brain.rules, boards[first + row])
            _softmax(logits[row * BLOCK :], possible, chances[first + row])


@kernel
def describe(rules: Rules, boards: Bytes, inputs: Floats, possible: Bytes) -> None:
    """Write each board's inputs, and a 1 for each outcome that can still happen."""
    for row in range(len(boards)):
        _encode(rules, boards[row], inputs[row])
        bits = _possible_outcomes(rules, boards[row])
        for outcome in range(OUTCOMES):
            possible[row, outcome] = bits >> outcome & 1
