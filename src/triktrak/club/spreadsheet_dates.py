"""The dates of a spreadsheet. Whether the day or the month is first is settled for them all."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from ..rules.errors import FileError, excerpt
from .spreadsheet_words import calendar_words, folded, month_of

_ORDERS = "dmy", "mdy", "ymd"
_YEARS = range(1900, 2200)
_LONGEST = 80
_SERIAL, _SERIAL_ZERO = re.compile(r"([2-7][0-9]{4})(?:[.,][0-9]+)?"), date(1899, 12, 30)
_PACKED = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_TIME = re.compile(r"(?:(?<=[0-9])t|[ ,]+(?:at )?)[0-9]{1,2}:[0-9]{2}.*")
_ENDINGS = {"st", "nd", "rd", "th", "of", "г", "года", "an", "en"}  # as in 5th, 2024 г. and 5-én


class Written(NamedTuple):
    """A date where it first stands, and the day that it is in each order that makes one."""

    text: str
    row: int
    days: dict[str, date]


def days_by_order(text: str, is_hungarian: bool = False) -> dict[str, date]:
    """Return the day that a text is in each order of day, month and year that it could have."""
    if len(text) > _LONGEST:
        return {}
    text = _TIME.sub("", folded(text))
    if serial := _SERIAL.fullmatch(text):
        return _certain(_SERIAL_ZERO + timedelta(int(serial[1])))
    packed = _PACKED.fullmatch(text)
    numbers = list(packed.groups()) if packed else re.findall("[0-9]+", text)
    words = [
        word
        for word in re.findall(r"[^\W0-9]+", text)
        if word not in _ENDINGS and word not in calendar_words("days")
    ]
    if len(words) == 1 and len(numbers) == 2 and (month := month_of(words[0])):
        numbers.insert(1, str(month))
    elif words or len(numbers) != 3:
        return {}
    first, second, third = numbers
    # Hungarians write the year first, and a full stop after the day.
    if len(first) == 4 or (len(third) < 4 and text.endswith(".") and "г" not in text):
        return _certain(_day(first, second, third))
    if words:
        return _certain(_day(third, second, first))
    days = {"dmy": _day(third, second, first), "mdy": _day(third, first, second)}
    if is_hungarian or "-" in text:
        days["ymd"] = _day(first, second, third)
    return {order: day for order, day in days.items() if day}


def _certain(day: date | None) -> dict[str, date]:
    return dict.fromkeys(_ORDERS, day) if day else {}


def _day(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 1900 if number >= 69 else 2000
    try:
        return date(number, int(month), int(day)) if number in _YEARS else None
    except (ValueError, OverflowError):
        return None


def order_of(dates: Iterable[Written]) -> str:
    """Return the order that fits every date. Raise if none does, or two that differ do."""
    readable = [each for each in dates if each.days]
    orders, witness = list(_ORDERS), None
    for each in readable:
        fitting = [order for order in orders if order in each.days]
        if not fitting and witness:
            raise FileError(
                "mixed_dates",
                text=excerpt(witness.text),
                row=witness.row,
                other=excerpt(each.text),
                other_row=each.row,
            )
        if fitting != orders:
            orders, witness = fitting, each
    unclear = [each for each in readable if len({each.days[order] for order in orders}) > 1]
    # No country writes the month first with full stops.
    if unclear and orders == ["dmy", "mdy"] and all(_is_dotted(each.text) for each in unclear):
        return "dmy"
    if unclear:
        text, row, days = unclear[0]
        choices = tuple(dict.fromkeys(days[order].isoformat() for order in orders))
        raise FileError("ambiguous_dates", text=excerpt(text), row=row, choices=choices)
    return orders[0]


def _is_dotted(text: str) -> bool:
    return bool(re.search(r"[0-9]\. ?[0-9]+\. ?[0-9]", text))
