"""The number, title and date that a heading, a line or a file's name gives a session."""

import datetime
import re
from typing import NamedTuple

from events.errors import Invalid, Refusal
from journal.syntax.dates import read_date
from projections.text.phrases import spelled

_ISO_DATE = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})([-_. /]?)([0-9]{2})\2([0-9]{2})(?![0-9])")
_WRITTEN_DATE = re.compile(
    r"(?<![0-9a-z])(?:[0-9]{4}[-_./][0-9]{1,2}[-_./][0-9]{1,2}|[0-9]{1,2}[-_./][0-9]{1,2}[-_./][0-9]{4}"
    r"|[0-9]{1,2}(?:st|nd|rd|th)?[-_. ]MONTH[-_., ]{1,2}[0-9]{4}|MONTH[-_. ]{1,2}[0-9]{1,2}(?:st|nd|rd|th)?"
    r"[-_., ]{1,2}[0-9]{4})(?![0-9])".replace("MONTH", "(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}"),
    re.IGNORECASE,
)
_SPELLED = {spelled(number): number for number in range(1, 11)} | {"zero": 0}
_NUMBERED = re.compile(
    rf"(?i:session|episode)[ _#-]*(?i:no\. ?)?([0-9]{{1,6}}+|(?i:{'|'.join(_SPELLED)})\b)"
    r"(?!\.[0-9]| ?[&+])(?:$|([ _]*[-–—:.|,])?[ _]*(.*))"
)
_DATE_LINE = re.compile(
    r"\W{0,3}(?:(?:session |real |play )?(?:date|datum|fecha)(?: played)?|played(?: on)?)[ :：\])=–—-]+(.{6,60})", re.I
)
_AROUND_A_DATE = " _-–—:|,"
_FIRST_YEAR = 1970  # an earlier date is the story's, and not the evening's


class Title(NamedTuple):
    words: str = ""
    number: int | None = None
    source: str = ""  # where its date may be, which is read only if none is known yet

    @classmethod
    def of(cls, text: str) -> "Title":
        """Reads a title such as "Session 7 - The Ford (2024-01-05)". "Session 3 recap" has no number of its own."""
        found = _NUMBERED.fullmatch(text)
        if not found or (not found[2] and (found[3] or "")[:1].islower()):
            return cls(text, None, text)
        words = found[3] or ""
        if dated := _recent_date(words):
            before, after = words[: dated.start()].rstrip(f"{_AROUND_A_DATE}(["), words[dated.end() :]
            words = f"{before} {after.lstrip(f'{_AROUND_A_DATE})]')}".strip()
        return cls(words, int(_SPELLED.get(found[1].lower(), found[1])), found[3] or "")

    @property
    def date(self) -> datetime.date | None:
        return played_on(self.source)


def date_in(text: str) -> datetime.date | None:
    """Returns the first date with a year, and refuses one that is impossible or ambiguous."""
    try:
        if found := _ISO_DATE.search(text):
            return read_date("-".join(found.group(1, 3, 4)), datetime.date.today())
        found = _WRITTEN_DATE.search(text)
        return read_date(found[0], datetime.date.today()) if found else None
    except Refusal as refusal:
        raise Invalid(
            refusal.problem, "Write it as 2026-03-14, or give `date: 2026-03-14` in the front matter."
        ) from None


def date_of_line(text: str) -> tuple[datetime.date, range] | None:
    """Returns the date of a line, or of a part of it between bars, that gives nothing else, and where that stands."""
    for part in re.finditer(r"([^|·•;]++)[|·•;]?", text[:200]):
        labelled = _DATE_LINE.fullmatch(part[1].strip())
        rest = _WRITTEN_DATE.sub("", _ISO_DATE.sub("", labelled[1] if labelled else part[1][:60]))
        is_alone = re.fullmatch(r"\W*(?:[A-Za-z]{3,6}day)?\W*", rest) and (labelled or part[0] == text)
        if is_alone and (date := played_on(part[1])):
            return date, range(*part.span())
    return None


def byline_name(text: str) -> str:
    """Returns the name in a line that is only a name, a date and perhaps a time."""
    found = _ISO_DATE.search(text[:120]) or _WRITTEN_DATE.search(text[:120])
    if not found or not re.fullmatch(
        r"(?i)\W*(?:(?:at|t) ?)?(?:\d\d?[:.]\d\d(?::\d\d)? ?\w{0,3})?\W*", text[found.end() :]
    ):
        return ""
    name = text[: found.start()].rstrip(f"{_AROUND_A_DATE}·•([")
    return name if len(name.split()) <= 6 else ""


def played_on(text: str) -> datetime.date | None:
    """As `date_in`, for a date in the years when the game could have been played. Any other is the story's."""
    found = _recent_date(text)
    return date_in(found[0]) if found else None


def _recent_date(text: str) -> re.Match[str] | None:
    found = _ISO_DATE.search(text) or _WRITTEN_DATE.search(text)
    year = found and re.search("[0-9]{4}", found[0])
    return found if year and _FIRST_YEAR <= int(year[0]) <= datetime.date.today().year + 1 else None
