"""Finding IDs in what people paste: a sentence, a list, or the text that a program copies."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from .errors import FileError, TriktrakError, UnreadableError
from .id_options import OPTION
from .situation import Situation

MOST_IDS = 2_000  # in one text

_PINS = r"(?:\.(?:(?:[pq][0-9]{1,2}){1,15}|s)\b)?"
_BOARD, _TERMS = r"[A-Za-z0-9+/]{14}", r"[A-Za-z0-9+/]{12}"
_LABEL = r"(?i:{}[- ]{{0,3}}id[ \t]{{0,9}}:?[ \t]{{0,9}})"
_PIECE = re.compile(
    rf"(?P<xgid>(?:(?i:xgid ?[=:] ?)[-\w]{{1,40}}|(?<![-\w])[-a-oA-O]{{26}}(?=:[0-9]))"
    rf"(?::-?\w{{1,9}}){{0,10}}{_PINS})"
    rf"|(?P<ogid>(?<![\w:])[0-9a-q]{{1,15}}:[0-9a-q]{{1,15}}:[A-Z][0-9][A-Z]\b(?::\w{{0,6}}){{0,8}})"
    rf"|(?<![\w+/])(?P<gnubg_id>{_BOARD}:{_TERMS}(?![\w+/]){_PINS})"
    rf"|{_LABEL.format('position')}(?P<board>{_BOARD}{_PINS})(?![\w+/:])"
    rf"|{_LABEL.format('match')}(?P<terms>{_TERMS})(?![\w+/])"
    rf"|^[ \t]{{0,40}}(?P<word>{_BOARD}{_PINS})(?=[ \t]*+(?:$|--))"
    rf"|(?<!\S)(?P<option>{OPTION})",
    re.M,
)


def find_situations(text: str, rules: str, with_cube: bool | None = None) -> list[Situation]:
    """Return each position in a text once, even if several IDs give it. Raise for a faulty ID."""
    with suppress(UnreadableError):
        return [Situation.read(text, rules, with_cube)]
    found: dict[object, Situation] = {}
    boards: list[Situation] = []
    for kind, written in _ids(text):
        try:
            situation = Situation.read(written, rules, with_cube)
        except TriktrakError:
            if kind == "word":  # any long word looks like a Position ID
                continue
            raise
        if ":" not in written:
            boards.append(situation)
        elif kind == "xgid" or _key(situation) not in found:  # an XGID says the most
            found[_key(situation)] = situation
    known = {each.position for each in found.values()}
    return [*found.values(), *dict.fromkeys(each for each in boards if each.position not in known)]


def pasted_situation(text: str, rules: str, with_cube: bool | None = None) -> Situation:
    """Return the position in a text. Raise if the text holds none, or several."""
    if (found := find_situations(text, rules, with_cube))[1:]:
        raise UnreadableError("several_ids", count=len(found))
    return found[0] if found else Situation.read(text, rules, with_cube)


def _key(situation: Situation) -> object:
    stakes = situation.stakes
    cube = stakes.cube and (stakes.cube.value, stakes.cube.owner)
    return situation.position, situation.roll, situation.doubled, cube, stakes.match


def _ids(text: str) -> Iterator[tuple[str, str]]:
    """Yield the kind and the text of each ID, with the options that apply to it.

    Options on a line of their own apply to all the IDs above them that have none yet.
    """
    ids: list[list[str]] = []
    followed: list[list[str]] = []
    without_options = end = 0
    early_terms = ""  # a Match ID that comes before its Position ID
    text = re.sub("%3[AaDd]", lambda code: unquote(code[0]), text)  # an ID may be in a link
    for piece in _PIECE.finditer(text):
        kind, value = next(each for each in piece.groupdict().items() if each[1])
        if kind == "option":
            is_apart = "\n" in text[end : piece.start()]
            if is_apart or without_options < len(ids):
                followed = ids[without_options:] if is_apart else ids[-1:]
            for each in followed:
                each[2:] = [*each[2:][-1:], value]  # an ID has two options at most
            without_options = len(ids)
        elif kind == "board" and early_terms:
            ids.append(["gnubg_id", _joined(value, early_terms)])
            early_terms = ""
        elif kind != "terms":
            ids.append([kind, value])
        elif ids and ids[-1][0] == "board":
            ids[-1][:2] = "gnubg_id", _joined(ids[-1][1], value)
        else:
            early_terms = value
        end = piece.end()
        if len(ids) > MOST_IDS:
            raise FileError("too_many_games", limit=MOST_IDS)
    return ((kind, " ".join(words)) for kind, *words in ids)


def _joined(position_id: str, match_id: str) -> str:
    board, dot, pins = position_id.partition(".")
    return f"{board}:{match_id}{dot}{pins}"
