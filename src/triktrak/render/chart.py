"""A small chart in plain text."""

from collections.abc import Sequence

_HEIGHT = 10
_LEAST = 0.01


def draw_curve(points: Sequence[tuple[float, float]], unit: str) -> str:
    """Draw a column for each (x, y) in order, on a logarithmic scale."""
    heights = [max(y, _LEAST) for _, y in points]
    low, high = 0.9 * min(heights), max(heights)
    marks = [high * (low / high) ** (row / (_HEIGHT - 1)) for row in range(_HEIGHT)]
    rows = [
        f"{mark:7.2f} |" + "".join("##" if y >= mark else "  " for y in heights).rstrip()
        for mark in marks
    ]
    return "\n".join([*rows, f"{'':7} +{'--' * len(points)} {points[-1][0]:g} {unit}"])
