"""Reading `.sgf`, as GNU Backgammon, Gibbon and PlayStrategy write it."""

import re
from collections import Counter
from typing import Literal

from ..rules.board import BAR, OFF
from ..rules.errors import FileError, excerpt
from ..rules.game import Call, Cause, Colour, SeriesResult
from ..rules.roll import Roll
from .limits import LimitCounter
from .sgf_trees import Node, Tree, read_trees
from .transcript import (
    CallEntry,
    Checkers,
    CommentEntry,
    GameTranscript,
    RollEntry,
    SetUpEntry,
    Transcript,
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
_FORFEITS = {"t": Cause.TIME, "f": Cause.LEAVING}
_OWNERS: dict[str, Colour | Literal["centre"]] = {**_COLOURS, "c": "centre", "n": "centre"}
_KNOWN_RULES = {"crawford", "crawfordgame", "jacoby", "nocube", "beavers", "noraccoons", ""}
_READ = {
    *PROPERTIES.values(),
    *["FF", "CA", "AP", "GM", "MI", "PW", "PB", "RU", "SU", "RE", "C", "GC"],
    *["W", "B", "PL", "DI", "AE", "AW", "AB", "CV", "CP", "CO"],
}
_ANALYSIS = {"A", "DA", "LU", "GS", "MR", "BM", "DO", "BC", "DC", "GB", "GW", "TE"}
_MOVE = re.compile(r"([1-6]{2})((?:[a-z]{2}){0,4})")
_RESIGNATION = re.compile(r"resign(?::([1-9]))?")


def read_sgf(text: str, counter: LimitCounter) -> list[Transcript]:
    """Return a transcript for each match. A game whose number does not rise begins a new match."""
    trees, is_whole = read_trees(text, counter)
    matches: list[list[Tree]] = []
    for tree in trees:
        if (kind := tree.nodes[0].word("GM")) != "6":
            if not is_whole and tree is trees[-1] and not kind:
                break
            raise FileError("other_game")
        number = _terms(tree).get("game")
        if not matches or (number is not None and number <= _terms(matches[-1][-1]).get("game", 0)):
            matches.append([])
        matches[-1].append(tree)
    if not (transcripts := [*map(_transcript, matches)]):
        raise FileError("cut_short")
    if not is_whole:
        transcripts[-1].warn("cut_short", text.count("\n") + 1)
    return transcripts


def _terms(tree: Tree) -> dict[str, int]:
    pairs = (
        re.fullmatch(r"(\w+):([0-9]{1,9})", "".join(value.lower().split()))
        for value in tree.nodes[0].properties.get("MI", ())
    )
    return {pair[1]: int(pair[2]) for pair in pairs if pair}


def _series_result(tree: Tree) -> SeriesResult | None:
    terms = "".join(" ".join(tree.nodes[0].properties.get("MI", ())).lower().split())
    if not (found := re.search(rf"winner:(white|black|none)cause:({'|'.join(Cause)})", terms)):
        return None
    return SeriesResult(_COLOURS.get(found[1][0]), Cause(found[2]))


def _transcript(trees: list[Tree]) -> Transcript:
    root = trees[0].nodes[0]
    rules = set(root.word("RU").split(":"))
    limit = 1 if "nocube" in rules else None
    transcript = Transcript(
        named_rules(min(rules - _KNOWN_RULES, default=root.word("SU"))),
        _terms(trees[0]).get("length", 0),
        (root.text("PW"), root.text("PB")),
        stated_cube("jacoby" in rules, "beavers" in rules, limit, "noraccoons" not in rules),
        details={name: root.text(key) for name, key in PROPERTIES.items()},
        games=[_GameReader(tree).read() for tree in trees],
    )
    transcript.allow_its_beavers()
    transcript.result, last = _series_result(trees[-1]), transcript.games[-1]
    if last.forfeit is Cause.LEAVING and transcript.result == (last.winner, Cause.CLAIM):
        last.forfeit = Cause.CLAIM  # `RE` has one letter for both
    names = dict.fromkeys(name for tree in trees for node in tree.nodes for name in node.properties)
    if not _ANALYSIS.isdisjoint(names):
        transcript.leave_out("analysis")
    if any(tree.has_variations for tree in trees):
        transcript.leave_out("variations")
    transcript.leave_out_fields(name for name in names if name not in _READ | _ANALYSIS)
    return transcript


class _GameReader:
    """Reads the nodes of one game.

    Dice that are set and followed by a set board mean an illegal play, unless the same player then
    acts.
    """

    def __init__(self, tree: Tree) -> None:
        self._nodes, root, terms = tree.nodes, tree.nodes[0], _terms(tree)
        notes = GameTranscript(root.line, is_crawford="crawfordgame" in root.word("RU").split(":"))
        if "ws" in terms and "bs" in terms:
            notes.score = terms["ws"], terms["bs"]
        if result := re.match(r"([wb])\+([0-9]{0,9})([tf]?)", root.word("RE")):
            notes.winner, notes.points = _COLOURS[result[1]], int(result[2] or 0) or None
            notes.forfeit = _FORFEITS.get(result[3])
        elif result := re.fullmatch("([1-9][0-9]{0,8})-0|0-([1-9][0-9]{0,8})", root.word("RE")):
            notes.winner = Colour.WHITE if result[1] else Colour.BLACK
            points = int(result[1] or result[2])
            notes.points = points if points > 1 else None  # 1-0 only names the winner
        notes.result_line = root.line
        self._notes, self._has_actions = notes, False
        self._dice: RollEntry | None = None  # dice that are set, and not yet played
        self._comments: list[CommentEntry] = []  # the comments on those dice
        self._offer: tuple[Colour, int] | None = None  # an offer to resign

    def read(self) -> GameTranscript:
        for node in self._nodes:
            self._set_up(node)
            for key in sorted(node.properties.keys() & {"W", "B"}):
                self._act(node, _COLOURS[key.lower()], node.word(key))
            comments = [
                CommentEntry(node.text(key)) for key in ("GC", "C") if key in node.properties
            ]
            (self._comments if self._dice else self._notes.entries).extend(comments)
        if self._dice and not (self._has_actions or self._notes.winner):
            self._set_board_before_dice()  # a position was saved
        self._keep_dice()
        if self._offer:
            self._notes.resigner, self._notes.resigned_stake = self._offer
        return self._notes

    def _set_up(self, node: Node) -> None:
        has, player = node.properties.keys(), _COLOURS.get(node.word("PL")[:1])
        checkers = _checkers(node) if has & {"AE", "AW", "AB"} else None
        if checkers and self._dice and not self._dice.leaves:
            self._dice = self._dice._replace(leaves=checkers)
        elif checkers or (player and "DI" not in has):
            self._keep_dice()
            self._notes.entries.append(SetUpEntry(node.line, checkers, player))
        value = int(node.word("CV")) if re.fullmatch("[0-9]{1,9}", node.word("CV")) else None
        if (owner := _OWNERS.get(node.word("CP") or node.word("CO"))) or value:
            self._notes.entries.append(SetUpEntry(node.line, cube=value, owner=owner))
        if re.fullmatch("[1-6]{2}", node.word("DI")):
            self._replace_dice(player)
            self._dice = RollEntry(node.line, player, Roll.parse(node.word("DI")), None)

    def _act(self, node: Node, colour: Colour, text: str) -> None:
        if offer := _RESIGNATION.fullmatch(text):
            self._offer = colour, int(offer[1] or 1)
        elif text != "accept":
            self._offer = None
        if offer or text in ("accept", "reject") or not (text or self._has_actions):
            return  # An empty first move is White letting Black begin.
        self._replace_dice(colour)
        self._notes.entries += [_entry(node, colour, text), *self._comments]
        self._comments, self._has_actions = [], True

    def _replace_dice(self, colour: Colour | None) -> None:
        """Finish with any dice that were set, because a player now acts or gets new dice."""
        if self._dice and self._dice.leaves and colour is not self._dice.colour:
            self._keep_dice()
        self._set_board_before_dice()
        self._dice = None

    def _set_board_before_dice(self) -> None:
        if (dice := self._dice) and dice.leaves:
            self._notes.entries.append(SetUpEntry(dice.line, dice.leaves, dice.colour))
            self._dice = dice._replace(leaves=None)

    def _keep_dice(self) -> None:
        if self._dice:
            self._notes.entries += [self._dice, *self._comments]
            self._dice, self._comments, self._has_actions = None, [], True


def _entry(node: Node, colour: Colour, text: str) -> RollEntry | CallEntry:
    if text in CALLS:
        return CallEntry(node.line, colour, CALLS[text])
    if not text:
        return RollEntry(node.line, colour, None, "")
    if not (move := _MOVE.fullmatch(text)):
        raise FileError("bad_sgf_move", line=node.line, text=excerpt(text))
    points = [LETTERS[colour].index(letter) for letter in move[2]]
    legs = zip(points[::2], points[1::2], strict=True)
    return RollEntry(node.line, colour, Roll.parse(move[1]), moves_text(legs))


def _checkers(node: Node) -> Checkers:
    checkers = {}
    for colour, key in zip(Colour, ("AW", "AB"), strict=True):
        letters = (value.strip().lower()[:1] for value in node.properties.get(key, ()))
        counts = Counter(LETTERS[colour].find(letter) for letter in letters)
        checkers[colour] = {point: n for point, n in counts.items() if OFF < point <= BAR}
    return checkers
