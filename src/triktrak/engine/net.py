"""A net's weights, its file and its plain NumPy forward pass."""

import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from ..rules.errors import InvalidOptionError, excerpt
from .kernels.layout import (
    INPUTS,
    KNEE,
    MAX_WIDTH,
    OUTCOMES,
    POLICY_WIDTH,
    WIDTH_STEP,
    Floats,
    Nets,
)
from .packing import pack
from .tensorfile import TensorFormat

_FORMAT = TensorFormat("net", version=1)
POLICY_NAME = "scout"  # what net files and checkpoints call the policy net


@dataclass(frozen=True, eq=False)
class Net:
    """Dense layers that end in a softmax over the outcomes.

    Each layer is one matrix: a row of biases, then a row for each input.
    """

    layers: tuple[Floats, ...]
    recipe: tuple[dict[str, Any], ...] = ()  # each training run that made it, oldest first
    policy: "Net | None" = None  # the policy net, which shortlists the replies in a search
    specialist: "Net | None" = None  # judges the hard boards in place of this net

    @classmethod
    def random(
        cls, hidden: Sequence[int], rng: np.random.Generator, outputs: int = OUTCOMES
    ) -> "Net":
        layers = []
        for rows, width in pairwise((INPUTS, *hidden, outputs)):
            layer = rng.normal(0, (1.3 / rows) ** 0.5, (rows + 1, width)).astype(np.float32)
            layer[0] = 0
            layers.append(layer)
        layers[-1] *= 0.1
        return cls(tuple(layers))

    @classmethod
    def load(cls, path: Path) -> "Net":
        tensors, details = _FORMAT.read(path)
        try:
            net = replace(cls.from_tensors(tensors), recipe=tuple(details["recipe"]))
            is_runnable = all(part._fits_kernels for part in net.parts)
        except (KeyError, IndexError, TypeError) as error:
            raise _FORMAT.error("damaged_file", path) from error
        if not is_runnable:
            raise _FORMAT.error("misshapen_net", path)
        if not all(np.isfinite(tensor).all() for tensor in net.tensors().values()):
            raise _FORMAT.error("damaged_file", path)
        return net

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, np.ndarray], prefix: str = "") -> "Net":
        """Build a net, with no recipe, from the tensors whose names start with `prefix`."""
        layers, policy = (_layers_named(prefix + kind, tensors) for kind in ("layer", POLICY_NAME))
        inner = f"{prefix}specialist."
        specialist = cls.from_tensors(tensors, inner) if f"{inner}layer.0" in tensors else None
        return cls(layers, (), cls(policy) if policy else None, specialist)

    def tensors(self, prefix: str = "") -> dict[str, Floats]:
        """Return all weights, by their names in a file."""
        kinds = {"layer": self.layers, POLICY_NAME: self.policy.layers if self.policy else ()}
        return {
            f"{prefix}{kind}.{at}": layer
            for kind, layers in kinds.items()
            for at, layer in enumerate(layers)
        } | (self.specialist.tensors(f"{prefix}specialist.") if self.specialist else {})

    @property
    def parts(self) -> tuple["Net", ...]:
        """The net itself, and its specialist if it has one."""
        return (self, self.specialist) if self.specialist else (self,)

    @property
    def _fits_kernels(self) -> bool:
        layers = self.layers + (self.policy.layers if self.policy else ())
        shapes = _shapes(self.hidden, OUTCOMES) + (
            _shapes([POLICY_WIDTH], 1) if self.policy else []
        )
        return [layer.shape for layer in layers] == shapes and fits_kernels(self.hidden)

    def __reduce__(self) -> tuple[type["Net"], tuple[object, ...]]:
        return Net, (self.layers, self.recipe, self.policy, self.specialist)  # without `packed`

    def grown(self, hidden: Sequence[int], rng: np.random.Generator) -> "Net":
        """Return a wider net with the same answers. Its new units have no outgoing weights yet."""
        layers = Net.random(hidden, rng).layers
        for old, layer in zip(self.layers, layers, strict=True):
            layer *= 0.5 * old[1:].std() / layer[1:].std()
            layer[:, : old.shape[1]] = 0
            layer[: len(old), : old.shape[1]] = old
        return replace(self, layers=layers)

    def fits_within(self, hidden: Sequence[int]) -> bool:
        """Return whether the net can be grown to hidden layers of these widths."""
        return len(self.hidden) == len(hidden) and all(map(operator.le, self.hidden, hidden))

    def save(self, path: Path) -> None:
        """Write the net in float16, which halves the file and costs no strength."""
        tensors = {name: layer.astype(np.float16) for name, layer in self.tensors().items()}
        _FORMAT.write(path, tensors, {"recipe": self.recipe})

    @property
    def hidden(self) -> tuple[int, ...]:
        return tuple(layer.shape[1] for layer in self.layers[:-1])

    @cached_property
    def packed(self) -> Nets:
        return pack([part.layers for part in self.parts])

    def signals(self, inputs: Floats) -> list[Floats]:
        """Run the plain forward pass. Return the rows that enter each layer, then the logits."""
        signals = [inputs]
        for layer in self.layers:
            sums = signals[-1] @ layer[1:]
            sums += layer[0]
            if layer is not self.layers[-1]:
                bent = np.clip(sums, 0, KNEE)
                sums = bent * (2 * sums - bent)
            signals.append(sums)
        return signals


def _layers_named(kind: str, tensors: Mapping[str, np.ndarray]) -> tuple[Floats, ...]:
    count = sum(name.startswith(f"{kind}.") for name in tensors)
    return tuple(tensors[f"{kind}.{at}"].astype(np.float32) for at in range(count))


def _shapes(hidden: Sequence[int], outputs: int) -> list[tuple[int, int]]:
    return [(rows + 1, width) for rows, width in pairwise((INPUTS, *hidden, outputs))]


def softmax(logits: Floats, possible: np.ndarray) -> Floats:
    """Convert each row of logits to chances, with 0 for the outcomes that are not `possible`."""
    logits = np.where(possible, logits, -np.inf)
    # The floor keeps denormal numbers, which are slow, out of training.
    odds: Floats = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30)) * possible
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def fits_kernels(hidden: Sequence[int]) -> bool:
    """Return whether the kernels can run hidden layers of these widths."""
    return bool(hidden) and all(
        0 < width <= MAX_WIDTH and width % WIDTH_STEP == 0 for width in hidden
    )


def read_widths(text: str) -> tuple[int, ...]:
    """Parse the widths of hidden layers as people type them, like `256,128,64`."""
    is_list = re.fullmatch(r"\s*[0-9]{1,5}([-x, ]+[0-9]{1,5}){0,7}\s*", text)
    widths = tuple(map(int, re.findall("[0-9]+", text))) if is_list else ()
    if not fits_kernels(widths):
        raise InvalidOptionError("bad_hidden", text=excerpt(text), step=WIDTH_STEP, limit=MAX_WIDTH)
    return widths
