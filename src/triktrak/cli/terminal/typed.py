"""Making sense of what a player types."""

import re
from collections.abc import Callable
from contextlib import suppress

from ...language import catalogue, say
from ...rules.errors import IllegalPlayError, TriktrakError, UnreadableError, excerpt
from ...rules.numbering import Lines
from ...rules.place_words import in_spoken_words
from ...rules.position import Play, Position
from ...rules.roll import Roll

_WORDS = "words."


def command_of(word: str) -> str | None:
    """The command or answer that a word means, in English or in the player's language."""
    for code, english in catalogue().items():
        if code.startswith(_WORDS) and word.lower() in f"{english} {say(code)}".split():
            return code.removeprefix(_WORDS)
    return None


def read_play(
    text: str,
    position: Position,
    roll: Roll,
    numberings: tuple[Lines, Lines],
    suggest: Callable[[str], None],
) -> Play:
    """Read in the first numbering, which is shown; or in the other, if only that has these names.

    A play that is illegal as shown, but legal in the other numbering, is suggested and not made.
    """
    shown, other = numberings
    try:
        return position.parse_play(text, roll, lines=shown)
    except IllegalPlayError:
        with suppress(TriktrakError):
            meant = position.parse_play(text, roll, lines=other)
            suggest(in_spoken_words(meant.notation(lines=shown)))
        raise
    except UnreadableError as error:
        with suppress(UnreadableError):
            return position.parse_play(text, roll, lines=other)
        if error.code != "bad_play" and re.search("[-/]", text):
            raise
        example = position.legal_plays(roll)[0].notation(lines=shown)
        raise UnreadableError("bad_command", text=excerpt(text), example=example) from error
