"""The syntax of `.sgf`: trees of nodes with properties."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.errors import FileError
from .limits import DEEPEST_BRACKETS, LimitCounter

_TOKEN = re.compile(r"[();]|[A-Za-z]++|\[((?:[^\\\]]++|\\.)*+)(\]|\\?\Z)", re.S)


class Node(NamedTuple):
    line: int
    properties: dict[str, list[str]]

    def text(self, name: str) -> str:
        return "".join(self.properties.get(name, [""])[:1])

    def word(self, name: str) -> str:
        return "".join(self.text(name).split()).lower()


def is_sgf(text: str) -> bool:
    return bool(re.search(r"^[^\S\n]*+\(\s*+;\s*+[A-Za-z]{1,20}\s*+\[", text, re.M))


@dataclass
class Tree:
    """The main line of a game."""

    nodes: list[Node] = field(default_factory=list)
    has_variations: bool = False


def read_trees(text: str, counter: LimitCounter) -> tuple[list[Tree], bool]:
    """Return the games, and whether every bracket is closed."""
    trees: list[Tree] = []
    depth, in_main_line, name = 0, False, ""
    for line, token in _tokens(text):
        if token[0] == "(":
            if (depth := depth + 1) > DEEPEST_BRACKETS:
                raise FileError("nested_too_deeply", limit=DEEPEST_BRACKETS)
            if depth == 1:
                counter.count_game()
                trees.append(Tree())
                in_main_line = True
            trees[-1].has_variations |= not in_main_line
        elif token[0] == ")":
            depth, in_main_line = max(depth - 1, 0), False
        elif token[0] == ";" and in_main_line:
            counter.count_turn()
            trees[-1].nodes.append(Node(line, {}))
        elif token[1] is None:
            name = token[0].upper()
        elif in_main_line and trees[-1].nodes and token[2] == "]":
            value = re.sub(r"\\(?:\n|(.))", r"\1", token[1])
            trees[-1].nodes[-1].properties.setdefault(name, []).append(value)
    return [tree for tree in trees if tree.nodes and tree.nodes[0].properties], depth == 0


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        if token[0] == ";":
            line, counted = line + text.count("\n", counted, token.start()), token.start()
        yield line, token
