"""Draws the README's chart of error against time."""

from pathlib import Path

import numpy as np
from figures import stderr
from matplotlib import rc_context, ticker
from matplotlib.figure import Figure

# The last item places the labels of the depths. Engines whose points lie close use opposite sides.
_STYLES = {
    "triktrak": ("triktrak", "#b3401d", "o", (7, 5)),
    "gnubg": ("GNU Backgammon", "#2b5f9e", "s", (7, 7)),
    "bgsage": ("Open Sage", "#55703a", "^", (-26, -17)),
    "baseline": ("Baseline", "#777777", "v", (-26, -17)),
}


def draw_chart(points: dict[str, dict[int, tuple[float, np.ndarray]]], path: Path) -> None:
    """Draw `points`: for each engine and depth, the milliseconds a play and each play's error."""
    figure = Figure(figsize=(7.2, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, depths in points.items():
        label, colour, marker, offset = _STYLES[name]
        times, errors = zip(*depths.values(), strict=True)
        means, bars = [*map(np.mean, errors)], [*map(stderr, errors)]
        axes.errorbar(times, means, bars, color=colour, marker=marker, capsize=3, label=label)
        for plies, *place in zip(depths, times, means, strict=True):
            axes.annotate(f"{plies}-ply", place, offset, textcoords="offset points", color=colour)
    axes.set(xscale="log", xlabel="CPU milliseconds a play", ylabel="Error")
    axes.set_title("Lower is stronger; further left is faster", loc="left")
    axes.set_ylim(bottom=0)
    axes.margins(x=0.1)
    axes.xaxis.set_major_formatter(ticker.FormatStrFormatter("%g"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "triktrak"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
