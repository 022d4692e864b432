"""Places, items and threads: how each event changes the table, and how it is worded."""

from events.types import entries
from events.types.base import CharacterId
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.topic import Topic
from projections.table.wording import ended, named, segments, sentence, subject
from projections.text.phrases import Phrase, Span

_DEPARTURES = {
    "retired": ("leaves the story", "Gone from the story:"),
    "dead": ("dies", "Dead:"),
    "away": ("goes away", "Away for now:"),
}


@folds
def _(event: entries.EntryMade, table: Table) -> None:
    table.put(_made(event))


@sentence.register
def _(event: entries.EntryMade, table: Table) -> Phrase:
    # The table's holder, since one who is still secret or has lapsed is not shown.
    made = table.entry(event.who)
    held = [", held by ", _holder(table, made.holder)] if made.holder else []
    size = [f" {segments(made)}"] if made.size else []
    return ended([f"A new {event.kind}: ", named(made, "strong"), *held, *size])


@sentence.register
def _(event: entries.FactNoted, table: Table) -> Phrase:
    return ["About ", named(table.entry(event.who), "strong"), ":"]


@folds
def _(event: entries.ItemGiven, table: Table) -> None:
    table.put(table.entry(event.item)._replace(holder=event.target))


@sentence.register
def _(event: entries.ItemGiven, table: Table) -> Phrase:
    source, target = _holder(table, event.source), _holder(table, event.target)
    return ended(["From ", source, " to ", target, ": ", named(table.entry(event.item), "strong")])


@folds
def _(event: entries.ThreadResolved, table: Table) -> None:
    table.put(table.entry(event.who)._replace(status="resolved"))


@sentence.register
def _(event: entries.ThreadResolved, table: Table) -> Phrase:
    return ended(["Resolved: ", named(table.entry(event.who), "strong")])


@folds
def _(event: entries.EntryRenamed, table: Table) -> None:
    table.put(table.entry(event.who).renamed(event.name))


@sentence.register
def _(event: entries.EntryRenamed, table: Table) -> Phrase:
    entry = table.entry(event.who)
    was = subject(entry._replace(name=event.was), "is now known as", "A new name for")
    return ended([*was, " " if entry.kind == "pc" else ": ", named(entry, "strong")])


@folds
def _(event: entries.EntryAliased, table: Table) -> None:
    entry = table.entry(event.who)
    aliases = (each for each in dict.fromkeys((*entry.aliases, event.name)) if each != event.name or not event.drop)
    table.put(entry._replace(aliases=tuple(aliases)))


@sentence.register
def _(event: entries.EntryAliased, table: Table) -> Phrase:
    lead = "No longer a name for " if event.drop else "A nickname for "
    return ended([lead, named(table.entry(event.who)), ": ", Span("strong", event.name, event.who)])


@folds
def _(event: entries.EntryRetired, table: Table) -> None:
    table.put(table.entry(event.who)._replace(status=event.why, left_in=table.sessions.get(table.session.number, 0)))


@sentence.register
def _(event: entries.EntryRetired, table: Table) -> Phrase:
    return ended(subject(table.entry(event.who), *_DEPARTURES[event.why]))


@folds
def _(event: entries.EntryReturned, table: Table) -> None:
    entry = table.entry(event.who)
    table.put(entry._replace(status="open" if entry.can_be_resolved else "present", points=0, left_in=0))


@sentence.register
def _(event: entries.EntryReturned, table: Table) -> Phrase:
    return ended(subject(table.entry(event.who), "is back", "Back in the story:", "strong"))


def _made(event: entries.EntryMade) -> Entry:
    entry = Entry(event.who, event.kind, event.name, "present", {}, holder=event.holder, size=event.size)
    return entry.ticked(event.filled)._replace(status="open" if entry.can_be_resolved else "present")


def _holder(table: Table, who: CharacterId | None) -> Span | str:
    return "the scene" if who is None else named(table.entry(who))


class Entries(Topic):
    events = entries
    unfolded = (entries.FactNoted,)


TOPIC = Entries()
