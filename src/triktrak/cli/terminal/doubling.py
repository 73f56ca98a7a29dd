"""Reading a person's cube decision."""

from ...language import say
from ...rules.errors import UnreadableError, excerpt
from ...series.actions import Due, Kind
from ...series.table import CALLS, Table
from .typed import command_of

_ANSWERS = {"yes": Kind.TAKE, "no": Kind.PASS}


def course_of(text: str, table: Table) -> Kind | None:
    """What a line says about the cube, if anything. Before the roll, an empty one rolls."""
    if not text and table.due is Due.ROLL:
        return Kind.ROLL
    command = command_of(text)
    if table.due is Due.CUBE_ANSWER and command in _ANSWERS:
        return _ANSWERS[command]
    # Where no cube is waiting, "pass" is a play: that of a blocked roll.
    kinds = (Kind.ROLL, *CALLS) if table.cube_choices else (Kind.DOUBLE,)
    return next((kind for kind in kinds if kind == command), None)


def course_words(table: Table) -> tuple[str, ...]:
    """The word to type for each course that is open."""
    return tuple(say(f"words.{kind}").split()[0] for kind in table.cube_choices)


def not_a_course(text: str, table: Table) -> UnreadableError:
    return UnreadableError("bad_course", text=excerpt(text), choices=course_words(table))
