"""Numbers, dates, new names and words as people type them."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from events import limits
from events.errors import Ambiguous, Invalid
from events.text import clean
from journal.language.splitter import Word, shown

_DATE_FORMS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_DATE_HINT = "Type it as 2026-03-14 or 14 Mar 2026, and put a colon before any title."


def as_number(text: str) -> int | None:
    found = re.fullmatch(r"([-+−–]?)0*([0-9]+)", unicodedata.normalize("NFKC", text).strip())
    # Anything longer is over every limit, and Python refuses to convert very long numbers.
    return found and int(found[2][:18]) * (1 if found[1] in "+" else -1)


def number(text: str, what: str, lowest: int = -limits.NUMBER, highest: int = limits.NUMBER) -> int:
    value = as_number(text)
    if value is None:
        raise Invalid(f"{what} must be a whole number, and {shown(text)} is not one.")
    if not lowest <= value <= highest:
        raise Invalid(f"{what} must be from {lowest:,} to {highest:,}.")
    return value


def date(text: str) -> datetime.date:
    days_ago = {"today": 0, "yesterday": 1}.get(text.lower())
    if days_ago is not None:
        return datetime.date.today() - datetime.timedelta(days_ago)
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text.lower())
    plain = " ".join(re.findall(r"[^\W_]+", plain)).replace("sept ", "sep ")
    readings = set()
    for form in (*_DATE_FORMS, "%d %m %Y", "%m %d %Y"):
        with suppress(ValueError):
            readings.add(datetime.datetime.strptime(plain, form).date())
    if len(readings) > 1:
        either = " or ".join(sorted(map(str, readings)))
        raise Ambiguous(f"The date {shown(text)} is ambiguous: day or month could come first.", f"Type {either}.")
    if not readings:
        raise Invalid(f"{shown(text)} is not a date.", _DATE_HINT)
    return readings.pop()


def story_words(text: str) -> str:
    text = clean(text).strip()
    if len(text) > limits.WORDS:
        raise Invalid(f"The words of one move are at most {limits.WORDS:,} characters.", "Split them over several.")
    return text


def name(text: str, what: str = "A name") -> str:
    text = " ".join(clean(text).split())
    if not text:
        raise Invalid(f"{what} cannot be empty.")
    if len(text) > limits.NAME:
        raise Invalid(f"{what} is at most {limits.NAME} characters.", "Shorten it; `tell` takes longer text.")
    return text


def title(words: Sequence[Word]) -> str | None:
    """None if there are no words. A colon or slash at either end only set the title off from an option."""
    words = list(words)
    while words and words[0].means(":", "/"):
        del words[0]
    while words and words[-1].means(":", "/"):
        del words[-1]
    return name(" ".join(words), "A title") if words else None


def new_names(words: Sequence[Word]) -> list[str]:
    """Plain words run together, a lone slash starts the next name, and a quoted phrase stands alone."""
    groups: list[list[Word]] = [[]]
    for word in words:
        if word.means("/"):
            groups.append([])
        elif word.quoted:
            groups += [[word], []]
        elif groups[-1] or word != ":":
            groups[-1].append(word)
    return [name(" ".join(group), "A name or aspect") for group in groups if group]
