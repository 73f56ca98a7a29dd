"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date, datetime

from ..rules.record import FileWarning

# The parser fills in what a text lacks from a default, so two defaults reveal a missing part.
_DEFAULTS = datetime(2001, 1, 1), datetime(2002, 2, 2)
_ORDERS = (False, False), (True, False), (False, True)  # the day first; the year first
_YEAR_FIRST = re.compile(r"\s*([0-9]{4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,2})(?![0-9])")
_PACKED = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})\b")


def days_meant(text: str) -> set[date]:
    """Return each day that a text could mean, and none if it lacks a day, a month or a year."""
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
    """Return the date in ISO form. If it is not one certain day, return the text and a warning."""
    if len(days := days_meant(text)) == 1:
        return days.pop().isoformat(), None
    if not re.search("[1-9]", text):  # programs write ????.??.?? for a date that they lack
        return text, None
    if not days:
        return text, FileWarning("unread_date", None, None, {"text": text})
    choices = tuple(day.isoformat() for day in sorted(days))
    return text, FileWarning("ambiguous_date", None, None, {"text": text, "choices": choices})
