"""Plays as text. Nothing here knows whether a play is legal."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .board import Step
from .errors import UnreadableError, excerpt
from .numbering import Lines, point_names, read_point
from .place_words import english_for
from .roll import Roll

_MAX_LENGTH = 500
_NO_PLAY = {"", "pass", "none", "no play", "no move", "cannot move", "can't move", "cant move"}
# Dashes and arrows become slashes. The Cyrillic letters are Roman numerals on those keyboards.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("-‐‑‒–—−→>\\", "/") | dict.fromkeys("?!,;.\ufeff", " ") | {"х": "x", "і": "i"}
)
_DICE_FIRST = re.compile(r"\s*(?:([1-6]\s*-?\s*[1-6])\s*:|([1-6]{2})\s+(?=\w+[-/]))")
_PLACE = r"(?:[0-9]+|[^\W\d_]+)"
_MOVE = re.compile(rf"({_PLACE}(?:\*?/{_PLACE})+)\*?(?:\(([1-9])\))?\*? ?")


class Leg(NamedTuple):
    """The move of one checker from one written point to the next, by one die or several."""

    source: int
    target: int


def split_dice(text: str) -> tuple[Roll | None, str]:
    """Split a text like `31: 8/5 6/5` into its roll, if it has one, and the play."""
    if not isinstance(text, str) or len(text) > _MAX_LENGTH:
        raise UnreadableError("bad_play", text=excerpt(text))
    dice = _DICE_FIRST.match(text)
    return (Roll.parse(dice[1] or dice[2]), text[dice.end() :]) if dice else (None, text)


def read_legs(text: str, lines: Lines) -> list[Leg]:
    """Return the legs of a play in the order written. The board decides hits, not the marks."""
    point_names(lines)
    lower = unicodedata.normalize("NFKC", text).replace("İ", "i").lower()  # or its dot would stay
    plain = " ".join(lower.translate(_LOOKALIKES).split())
    if plain in _NO_PLAY or ("/" not in plain and english_for(plain) == "no play"):
        return []
    plain = re.sub(r"(?<=[\w* ])(?<![ivx])[x×]([1-4])\b", r"(\1)", plain.replace(" to ", "/"))
    plain = plain.replace(" and ", " ")
    if "/" not in plain:
        plain = re.sub(r"(\S+) (\S+)", r"\1/\2", plain)
    plain = re.sub(r" ?(/+ ?|\( ?|\)|\*)", lambda mark: mark[1][0], plain)
    legs: list[Leg] = []
    at = 0
    while at < len(plain):
        if not (move := _MOVE.match(plain, at)):
            raise UnreadableError("bad_play", text=excerpt(text))
        points = [read_point(word.rstrip("*"), lines) for word in move[1].split("/")]
        legs += [Leg(*pair) for pair in pairwise(points)] * int(move[2] or 1)
        at = move.end()
    return legs


def write_steps(steps: Iterable[Step], lines: Lines = None) -> str:
    """Write a play with the highest point first, showing a checker's stop only where it hits."""
    names = point_names(lines)
    ordered = sorted(steps, key=lambda step: (-step.source, -step.target))
    hits = {step.target for step in ordered if step.hit}
    routes: list[list[int]] = []
    for step in ordered:
        arrived = [route for route in routes if route[-1] == step.source]
        if not arrived:
            routes.append([step.source, step.target])
        elif step.source in hits and sum(step.source in route[1:] for route in routes) == 1:
            arrived[-1].append(step.target)
        else:
            arrived[-1][-1] = step.target
    moves = []
    for points, count in sorted(Counter(map(tuple, routes)).items(), reverse=True):
        landings = (names[point] + "*" * (point in hits) for point in points[1:])
        moves.append("/".join((names[points[0]], *landings)) + (f"({count})" if count > 1 else ""))
        hits -= set(points[1:])
    return " ".join(moves)
