from events import entries
from events.base import CharacterId
from events.handlers import Handlers
from projections.history.naming import ended, named, subject
from projections.phrases import Phrase, Span
from projections.table.state import Table

SENTENCES = Handlers[Phrase]()
_DEPARTURES = {
    "retired": ("leaves the story", "Gone from the story:"),
    "dead": ("dies", "Dead:"),
    "away": ("goes away", "Away for now:"),
}


@SENTENCES.on
def entry_made(table: Table, event: entries.EntryMade) -> Phrase:
    # The table's holder, since one who is still secret or has lapsed is not shown.
    made = table.entry(event.who)
    held = [", held by ", _holder(table, made.holder)] if made.holder else []
    return ended([f"A new {event.kind}: ", named(made, "strong"), *held])


@SENTENCES.on
def fact_noted(table: Table, event: entries.FactNoted) -> Phrase:
    return ["About ", named(table.entry(event.who), "strong"), ":"]


@SENTENCES.on
def item_given(table: Table, event: entries.ItemGiven) -> Phrase:
    source, target = _holder(table, event.source), _holder(table, event.target)
    return ended(["From ", source, " to ", target, ": ", named(table.entry(event.item), "strong")])


@SENTENCES.on
def thread_resolved(table: Table, event: entries.ThreadResolved) -> Phrase:
    return ended(["Resolved: ", named(table.entry(event.who), "strong")])


@SENTENCES.on
def entry_renamed(table: Table, event: entries.EntryRenamed) -> Phrase:
    entry = table.entry(event.who)
    was = subject(entry._replace(name=event.was), "is now known as", "A new name for")
    return ended([*was, " " if entry.kind == "pc" else ": ", named(entry, "strong")])


@SENTENCES.on
def entry_retired(table: Table, event: entries.EntryRetired) -> Phrase:
    return ended(subject(table.entry(event.who), *_DEPARTURES[event.why]))


@SENTENCES.on
def entry_returned(table: Table, event: entries.EntryReturned) -> Phrase:
    return ended(subject(table.entry(event.who), "is back", "Back in the story:", "strong"))


def _holder(table: Table, who: CharacterId | None) -> Span | str:
    return "the scene" if who is None else named(table.entry(who))
