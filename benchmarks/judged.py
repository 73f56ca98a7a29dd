"""Reads files of decisions that another program has judged. No net is trained on them."""

import csv
from dataclasses import dataclass
from pathlib import Path

from harness.needs import SHARED

from triktrak import Play, Position, Roll

DATA = SHARED / "data"


@dataclass(frozen=True)
class PlayCase:
    position: Position
    roll: Roll
    costs: dict[str, float]  # by the ID of the result
    owned = False

    def cost(self, play: Play) -> float:
        """Return the equity that a play loses. An unlisted one loses as much as the worst."""
        return self.costs.get(self.position.after(play).id, max(self.costs.values()))


@dataclass(frozen=True)
class CubeCase:
    position: Position
    owned: bool
    no_double: float
    double_take: float
    roll = None

    def cost(self, seen: tuple[float, float]) -> float:
        """Return the mean loss of a doubler and a taker who go by these two equities."""
        no_double, double_take = seen
        doubled = min(self.double_take, 1)
        chosen = doubled if min(double_take, 1) > no_double else self.no_double
        answered = self.double_take if double_take <= 1 else 1
        return (max(doubled, self.no_double) - chosen + answered - doubled) / 2


Case = PlayCase | CubeCase


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_plays(path: Path) -> list[PlayCase]:
    return [
        PlayCase(
            Position.from_id(row["position"]),
            Roll.parse(row["roll"]),
            {play[:14]: float(play[15:]) for play in row["plays"].split()},
        )
        for row in _rows(path)
    ]


def read_cubes(path: Path) -> list[CubeCase]:
    return [
        CubeCase(
            Position.from_id(row["position"]),
            row["cube"] == "owned",
            float(row["no_double"]),
            float(row["double_take"]),
        )
        for row in _rows(path)
    ]
