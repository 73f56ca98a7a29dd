"""Reading OpenGammon's ID. Black sits at the bottom, as in the XGIDs that OpenGammon writes."""

import re
from collections import Counter
from collections.abc import Callable

from .board import BAR
from .cube import Owner
from .errors import UnreadableError, excerpt
from .id_fields import IdFields, Terms
from .roll import Roll

OGID_START = re.compile(r"ogid\s*[=:]|[0-9a-q]{0,30}:[0-9a-q]{0,30}:[a-z][0-9][a-z](?::|$)", re.I)

_FIELDS = 11
_OGID = re.compile(
    r"(?P<W>[0-9A-OQ]*):(?P<B>[1-9A-Q]*):(?P<owner>[WBND])(?P<doublings>[0-9])(?P<action>[NOTP])"
    r":(?P<dice>[1-6]{2}|00|):(?P<colour>[WB]?):(?P<state>[A-Z]{0,2})"
    r":(?P<W_score>[0-9]*):(?P<B_score>[0-9]*):(?P<length>[0-9]*)(?P<mark>[CL]|G[0-9]*|)"
    r":[0-9]*:[0-9]*"
)
_OTHER = {"W": "B", "B": "W"}
_OFF = "Q"


def read_ogid(text: str, facing: Callable[[int], int]) -> IdFields:
    """Read an OGID, which may leave out any of the fields after the cube."""
    bare = re.sub(r"^OGID\s*[=:]\s*", "", text.upper())
    if not (fields := _OGID.fullmatch(bare + ":" * (_FIELDS - 1 - bare.count(":")))):
        raise UnreadableError("bad_ogid", text=excerpt(text))
    white, black = ([int(at, 26) for at in fields[side] if at != _OFF] for side in "WB")
    sides = {"W": Counter(facing(at) if at else BAR for at in white), "B": Counter(black)}
    roll = Roll.parse(fields["dice"]) if fields["dice"].strip("0") else None
    is_doubled = fields["action"] == "O" or fields["state"] == "D"
    mover = _mover(fields["colour"], fields["state"], bool(roll), is_doubled)
    other = _OTHER[mover]
    owners: dict[str, Owner] = {mover: "on_roll", other: "opponent"}
    terms = Terms(
        int(fields["doublings"]),
        owners.get(fields["owner"], "centre"),
        int(fields["length"] or 0),
        (int(fields[f"{mover}_score"] or 0), int(fields[f"{other}_score"] or 0)),
        crawford=fields["mark"] == "C",
        jacoby=False,
    )
    offers = int(is_doubled and not roll)
    return IdFields(sides[mover], sides[other], roll, terms, mover == "W", offers=offers)


def _mover(colour: str, state: str, has_dice: bool, is_doubled: bool) -> str:
    """Return the player on roll.

    An ID with a game state names the player who acted last, and one without names the player on
    roll.
    """
    if not colour:
        return "B"
    awaits_opening_roll = state.startswith("I") and not has_dice
    return colour if not state or is_doubled or awaits_opening_roll else _OTHER[colour]
