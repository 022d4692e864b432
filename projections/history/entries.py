from events import entries
from events.base import CharacterId
from events.handlers import Handlers
from projections.phrases import Phrase, stop, strong
from projections.table.state import Table

SENTENCES = Handlers[Phrase]()
_DEPARTURES = {"retired": "leaves the story", "dead": "dies", "away": "goes away"}


@SENTENCES.on
def entry_made(table: Table, event: entries.EntryMade) -> Phrase:
    # The table's holder, since one who is still secret or has lapsed is not shown.
    holder = table.entry(event.who).holder
    held = f", held by {table.name(holder)}" if holder else ""
    return [f"A new {event.kind}: ", strong(event.name), held, stop(held or event.name)]


@SENTENCES.on
def fact_noted(table: Table, event: entries.FactNoted) -> Phrase:
    return ["About ", strong(table.name(event.who)), ":"]


@SENTENCES.on
def item_given(table: Table, event: entries.ItemGiven) -> Phrase:
    way = f" passes from {_holder(table, event.source)} to {_holder(table, event.target)}"
    return [strong(table.name(event.item)), way, stop(way)]


@SENTENCES.on
def thread_resolved(table: Table, event: entries.ThreadResolved) -> Phrase:
    return ["Resolved: ", strong(name := table.name(event.who)), stop(name)]


@SENTENCES.on
def entry_renamed(table: Table, event: entries.EntryRenamed) -> Phrase:
    return [f"{event.was} is now known as ", strong(event.name), stop(event.name)]


@SENTENCES.on
def entry_retired(table: Table, event: entries.EntryRetired) -> Phrase:
    return [f"{table.name(event.who)} {_DEPARTURES[event.why]}."]


@SENTENCES.on
def entry_returned(table: Table, event: entries.EntryReturned) -> Phrase:
    return [strong(table.name(event.who)), " is back."]


def _holder(table: Table, who: CharacterId | None) -> str:
    return "the scene" if who is None else table.name(who)
