"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date, datetime

from ..rules.record import FileWarning

# A part that the text lacks is taken from these, and so shows as a difference.
_DEFAULTS = datetime(2001, 1, 1), datetime(2002, 2, 2)
_ORDERS = (False, False), (True, False), (False, True)  # the day first; the year first
_YEAR_FIRST = re.compile(r"\s*([0-9]{4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,2})(?![0-9])")
_PACKED = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})\b")


def days_meant(text: str) -> set[date]:
    """Each day that a text could mean; none if it names no whole day."""
    if not text:
        return set()
    if found := _YEAR_FIRST.match(text) or _PACKED.match(text):
        with suppress(ValueError):
            return {date(*map(int, found.groups()))}
        return set()
    from dateutil import parser  # slow to import, and few dates need it

    days = set()
    for day_first, year_first in _ORDERS:
        with suppress(ValueError, ArithmeticError):
            one, other = (
                parser.parse(
                    text, default=default, dayfirst=day_first, yearfirst=year_first, ignoretz=True
                )
                for default in _DEFAULTS
            )
            if one.date() == other.date():
                days.add(one.date())
    return days


def read_date(text: str) -> tuple[str, FileWarning | None]:
    """The day as ISO writes it; or else the text as it is, and why it names no day."""
    if len(days := days_meant(text)) == 1:
        return days.pop().isoformat(), None
    if not re.search("[1-9]", text):  # programs write ????.??.?? for a date that they lack
        return text, None
    if not days:
        return text, FileWarning("unread_date", None, None, {"text": text})
    choices = tuple(day.isoformat() for day in sorted(days))
    return text, FileWarning("ambiguous_date", None, None, {"text": text, "choices": choices})
