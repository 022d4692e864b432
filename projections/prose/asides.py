"""The bookkeeping, in plain sentences. A name that may be a plural is never the subject of a verb."""

from collections.abc import Iterable
from functools import singledispatch

from events.types.base import Event
from projections.prose.names import Names, is_one, whole
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.wording import segments, sentence
from projections.text.phrases import Phrase, aspects, emphasis, listed


@singledispatch
def aside(event: Event, table: Table, names: Names) -> Phrase:
    """Returns the sentence for a change, given the table after it. By default it is the log's."""
    return sentence(event, table)


@singledispatch
def revealed(event: Event, table: Table, names: Names) -> Phrase:
    """As `aside`, for what a reveal shows."""
    return aside(event, table, names)


def says(subject: Entry, names: Names, verb: str, lead: str, tail: str = "") -> Phrase:
    """Returns the name and the verb or, where the verb might not agree, the name between `lead` and `tail`."""
    name = names.called(subject)
    return [name, f" {verb}"] if is_one(subject) else [lead, name, *filter(None, [tail])]


def in_a_list(names: Iterable[str]) -> Phrase:
    each = list(names)
    return aspects(each) if any("," in name for name in each) else listed([[emphasis(name)] for name in each])


def clock_dots(clock: Entry) -> Phrase:
    shown = segments(clock).partition(" ")[0]
    return [whole(clock, "strong"), f" {shown}{' (full)' if clock.filled == clock.size else ''}."]
