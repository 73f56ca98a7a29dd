"""When two names are the same member's."""

import unicodedata

from ..rules.errors import InvalidOptionError
from ..series.setup import Seat


def checked_name(typed: str) -> str:
    """Return a name as it is kept. Raise if it is empty, too long or not plain text."""
    if not name_key(name := Seat(unicodedata.normalize("NFC", typed)).name):
        raise InvalidOptionError("no_name")
    return name


def name_key(name: str) -> str:
    """Return what is left of a name without its case, its spacing and its invisible characters."""
    plain = unicodedata.normalize("NFKC", name).translate(_SAME_LETTERS)
    # Greek drops its accents in capitals, so they cannot tell two names apart.
    seen = (each for each in plain.casefold() if unicodedata.category(each) != "Cf")
    return " ".join("".join(seen).translate(_WITHOUT_TONOS).split())


# Turkish pairs I with ı and İ with i, where other languages pair I with i.
_SAME_LETTERS = str.maketrans("İı’ёЁ", "ii'ее")
_WITHOUT_TONOS = str.maketrans("άέήίόύώ", "αεηιουω")
