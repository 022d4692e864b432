"""An event as a sentence of the log. Only a PC is the subject of a verb: any other name may be a plural."""

import datetime
import re
from functools import singledispatch

from events.types.base import Event
from projections.table.notebook import Entry
from projections.table.state import Session, Table
from projections.text.phrases import Kind, Phrase, Span, aspects, spelled, stop


@singledispatch
def sentence(event: Event, table: Table) -> Phrase:
    """Returns the event in words, given the table after it. Each topic registers those of its events."""
    return ()


def named(entry: Entry, kind: Kind = "name") -> Span:
    return Span(kind, entry.name, entry.id)


def subject(entry: Entry, verb: str, lead: str, kind: Kind = "name") -> Phrase:
    """Returns `Wren dies` for a PC, with `verb`, and `The end of Eel Priests` for anyone else, with `lead`."""
    return [named(entry, kind), f" {verb}"] if entry.kind == "pc" else [f"{lead} ", named(entry, kind)]


def ended(phrase: Phrase) -> Phrase:
    """Returns the phrase with a full stop, unless it ends in a name that has a closing mark of its own."""
    last = phrase[-1]
    return [*phrase, "." if isinstance(last, str) or last.text.endswith(")") else stop(last.text)]


def with_aspects(phrase: Phrase, character: Entry) -> Phrase:
    return [*phrase, ": ", *aspects(character.aspects.values())] if character.aspects else phrase


def segments(clock: Entry) -> str:
    """Returns the clock as dots and figures, or only as figures if it has too many segments to draw."""
    dots = "●" * clock.filled + "○" * (clock.size - clock.filled)
    return f"{dots} {clock.filled}/{clock.size}" if clock.size <= 24 else f"{clock.filled}/{clock.size}"


def long_date(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def session_name(session: Session) -> str:
    title = session_title(session)
    return f"Session {session.number}" + (f": {title}" if title else "")


def session_title(session: Session) -> str:
    """Returns the session's title, without any start that only repeats its number."""
    if not session.title:
        return ""
    repeat = rf"(?:session ?)?#?(?:0*{session.number}|{spelled(session.number or -1)})(?:\.?$|(?::| [-–—]) )"
    found = re.match(repeat, session.title, re.IGNORECASE)
    return session.title[found.end() :] if found else session.title
