"""Formats means with their standard errors, and prints tables of them."""

from collections.abc import Iterable, Sequence

import numpy as np

ERROR_SCALE = 500  # an *error* is so many times the mean equity lost


def stderr(values: Sequence[float] | np.ndarray) -> float:
    return float(np.std(values, ddof=1) / len(values) ** 0.5)


def mean(values: Sequence[float] | np.ndarray, digits: int | None = None) -> str:
    """Format the mean and its standard error. With no `digits`, three are significant."""
    centre = float(np.mean(values))
    if digits is None:
        digits = max(2 - int(np.floor(np.log10(abs(centre) or 1))), 0)
    return f"{centre:,.{digits}f} ± {stderr(values):,.{digits}f}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(names: Iterable[str]) -> None:
    """Print the start of a Markdown table."""
    print()
    print_row(*(names := list(names)))
    print("|" + "---|" * len(names))
