"""Reading GNU Backgammon's `.sgf`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.board import BAR, OFF
from ..rules.errors import FileError, excerpt
from ..rules.game import Call, Colour
from ..rules.position import Position
from ..rules.roll import Roll
from .limits import DEEPEST_BRACKETS, Census
from .transcript import (
    Checkers,
    GameNotes,
    Gap,
    Said,
    Transcript,
    Turn,
    moves_text,
    named_rules,
    stated_cube,
)

PROPERTIES = {"event": "EV", "round": "RO", "place": "PC", "date": "DT", "annotator": "AN"}
CALLS = {"double": Call.DOUBLE, "take": Call.TAKE, "drop": Call.PASS}
LETTERS = {
    Colour.WHITE: "zabcdefghijklmnopqrstuvwxy",
    Colour.BLACK: "zxwvutsrqponmlkjihgfedcbay",
}  # by point

_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK}
_KNOWN_RULES = {"crawford", "crawfordgame", "jacoby", "nocube", "beavers", ""}
_KEPT = {
    *PROPERTIES.values(),
    *["GM", "MI", "PW", "PB", "RU", "RE", "W", "B", "PL", "DI", "AE", "AW", "AB", "CV", "CP"],
}
_TOKEN = re.compile(r"[();]|[A-Za-z]++|\[((?:[^\\\]]++|\\.)*+)(\]|\\?\Z)", re.S)
_MOVE = re.compile(r"([1-6]{2})((?:[a-z]{2}){0,4})")


class _Node(NamedTuple):
    line: int
    properties: dict[str, list[str]]

    def text(self, name: str) -> str:
        return "".join(self.properties.get(name, [""])[:1])

    def word(self, name: str) -> str:
        return "".join(self.text(name).split()).lower()


def is_sgf(text: str) -> bool:
    return bool(re.search(r"^[^\S\n]*+\(\s*+;\s*+[A-Za-z]{1,20}\s*+\[", text, re.M))


def read_sgf(text: str) -> list[Transcript]:
    """A game that is numbered 0 begins another match."""
    trees, is_whole = _main_lines(text)
    transcripts: list[Transcript] = []
    for root, *nodes in trees:
        if root.word("GM") != "6":
            if not is_whole and root is trees[-1][0] and not root.word("GM"):
                break
            raise FileError("other_game")
        pairs = (
            re.fullmatch(r"(\w+):([0-9]{1,9})", "".join(value.lower().split()))
            for value in root.properties.get("MI", ())
        )
        terms = {pair[1]: int(pair[2]) for pair in pairs if pair}
        if not transcripts or terms.get("game") == 0:
            transcripts.append(_transcript(root, terms.get("length", 0)))
        notes = _notes(root, terms)
        for node in (root, *nodes):
            _read_node(node, notes, transcripts[-1])
        transcripts[-1].games.append(notes)
    if not transcripts:
        raise FileError("cut_short")
    if not is_whole:
        transcripts[-1].note("cut_short", text.count("\n") + 1)
    return transcripts


def _main_lines(text: str) -> tuple[list[list[_Node]], bool]:
    """Each game's nodes, less its side variations; and whether every bracket is closed."""
    trees: list[list[_Node]] = []
    census, depth, in_main_line, name = Census(), 0, False, ""
    for line, token in _tokens(text):
        if token[0] == "(":
            if (depth := depth + 1) > DEEPEST_BRACKETS:
                raise FileError("nested_too_deeply", limit=DEEPEST_BRACKETS)
            if depth == 1:
                census.game()
                trees.append([])
                in_main_line = True
        elif token[0] == ")":
            depth, in_main_line = max(depth - 1, 0), False
        elif token[0] == ";" and in_main_line:
            census.turn()
            trees[-1].append(_Node(line, {}))
        elif token[1] is None:
            name = token[0].upper()
        elif in_main_line and trees[-1] and name in _KEPT and token[2] == "]":
            value = re.sub(r"\\(.)", r"\1", token[1], flags=re.S)
            trees[-1][-1].properties.setdefault(name, []).append(value)
    return [tree for tree in trees if tree and tree[0].properties], depth == 0


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        if token[0] == ";":
            line, counted = line + text.count("\n", counted, token.start()), token.start()
        yield line, token


def _transcript(root: _Node, length: int) -> Transcript:
    rules = set(root.word("RU").split(":"))
    return Transcript(
        named_rules(min(rules - _KNOWN_RULES, default="")),
        length,
        (root.text("PW"), root.text("PB")),
        stated_cube("jacoby" in rules, "beavers" in rules, 1 if "nocube" in rules else None),
        details={name: root.text(key) for name, key in PROPERTIES.items()},
    )


def _notes(root: _Node, terms: dict[str, int]) -> GameNotes:
    notes = GameNotes(root.line, is_crawford="crawfordgame" in root.word("RU").split(":"))
    if "ws" in terms and "bs" in terms:
        notes.score = terms["ws"], terms["bs"]
    if result := re.match(r"([wb])\+([0-9]{0,9})", root.word("RE")):
        notes.winner, notes.points = _COLOURS[result[1]], int(result[2] or 0) or None
        notes.result_line = root.line
    return notes


def _read_node(node: _Node, notes: GameNotes, transcript: Transcript) -> None:
    entries, has = notes.entries, node.properties.keys()
    last = entries[-1] if entries else None
    unplayed = last if isinstance(last, Turn) and last.moves is None and not last.leaves else None
    player = _COLOURS.get(node.word("PL")[:1])
    if player and not entries:
        notes.starter = player
    if has & {"AE", "AW", "AB"}:
        checkers = _checkers(node)
        if unplayed:
            entries[-1] = unplayed._replace(leaves=checkers)
        elif entries:
            entries.append(Gap(node.line, "board_set_midway"))
        else:
            is_usual = [*checkers.values()] == [*Position.start(transcript.rules).to_points()]
            notes.start = None if is_usual and not player else checkers
    if has & {"CV", "CP"} and not entries:
        value = node.word("CV")
        notes.cube = (
            int(value) if re.fullmatch("[0-9]{1,9}", value) else notes.cube[0],
            _COLOURS.get(node.word("CP")) if "CP" in has else notes.cube[1],
        )
    if re.fullmatch("[1-6]{2}", node.word("DI")):
        entries[len(entries) - bool(unplayed and entries[-1] is unplayed) :] = [
            Turn(node.line, player, Roll.parse(node.word("DI")), None)
        ]
    for key in has & {"W", "B"}:
        if unplayed and entries[-1] is unplayed:
            entries.pop()  # the dice were set, and now they are played
        entries.append(_entry(node, _COLOURS[key.lower()], node.word(key)))


def _entry(node: _Node, colour: Colour, text: str) -> Turn | Said:
    if text in CALLS:
        return Said(node.line, colour, CALLS[text])
    if not (move := _MOVE.fullmatch(text)):
        raise FileError("bad_sgf_move", line=node.line, text=excerpt(text))
    points = [LETTERS[colour].index(letter) for letter in move[2]]
    legs = zip(points[::2], points[1::2], strict=True)
    return Turn(node.line, colour, Roll.parse(move[1]), moves_text(legs))


def _checkers(node: _Node) -> Checkers:
    checkers = {}
    for colour, key in zip(Colour, ("AW", "AB"), strict=True):
        letters = (value.strip().lower()[:1] for value in node.properties.get(key, ()))
        counts = Counter(LETTERS[colour].find(letter) for letter in letters)
        checkers[colour] = {point: n for point, n in counts.items() if OFF < point <= BAR}
    return checkers
