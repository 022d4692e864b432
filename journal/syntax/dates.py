"""Dates as people type them."""

import datetime
import re
from contextlib import suppress

from events.errors import Ambiguous, Invalid
from journal.syntax.lexer import shown

_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y")
_WITH_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HINT = "Type it as 2026-03-14, 14 Mar or friday, and put a colon before any title."
_LONGEST = 60
# The most that a 29 February can be before the next.
_LEAP_YEARS = 8


def read_date(text: str, today: datetime.date) -> datetime.date:
    """Returns the date that the text means.

    With no year or week, that is the latest such day up to today, or before today after `last`.
    """
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text[: _LONGEST + 1].lower())
    words = ["sep" if word == "sept" else word for word in re.findall(r"[^\W_]+", plain) if word not in ("the", "of")]
    if words in (["today"], ["tonight"], ["yesterday"]):
        return today - datetime.timedelta(words == ["yesterday"])
    latest = today - datetime.timedelta(words[:1] == ["last"])
    words = words[words[:1] == ["last"] :]
    weekday = next(
        (day for day, name in enumerate(_WEEKDAYS) if words and len(words[0]) > 2 and name.startswith(words[0])), None
    )
    if weekday is not None and not (words := words[1:]):
        return latest - datetime.timedelta((latest.weekday() - weekday) % 7)
    readings = _readings(" ".join(words), latest) if len(text) <= _LONGEST else set()
    if not readings:
        raise Invalid(f"{shown(text)} is not a date.", _HINT)
    fitting = sorted(each for each in readings if weekday in (None, each.weekday()))
    if not fitting:
        day = min(readings)
        raise Invalid(f"{day} is a {_WEEKDAYS[day.weekday()].title()}.", "Check the date, or leave the weekday out.")
    if len(fitting) > 1:
        either = " or ".join(map(str, fitting))
        raise Ambiguous(f"The date {shown(text)} is ambiguous: day or month could come first.", f"Type {either}.")
    return fitting[0]


def lacks_year(text: str) -> bool:
    """True for a day and a month alone, whose year `read_date` has to supply."""
    return bool(re.search(r"[0-9]", text)) and not re.search(r"[0-9]{4}|\blast\b", text.lower())


def _readings(text: str, latest: datetime.date) -> set[datetime.date]:
    if whole := _parsed(text, (*_FORMS, *_WITH_MONTHS)):
        return whole
    for year in range(latest.year, latest.year - _LEAP_YEARS - 1, -1):
        if found := {day for day in _parsed(f"{text} {year}", _WITH_MONTHS) if day <= latest}:
            return found
    return set()


def _parsed(text: str, forms: tuple[str, ...]) -> set[datetime.date]:
    found = set()
    for form in forms:
        with suppress(ValueError):
            found.add(datetime.datetime.strptime(text, form).date())
    return found
