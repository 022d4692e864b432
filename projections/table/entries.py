from events import entries
from events.handlers import Handlers
from projections.table.notebook import Entry
from projections.table.state import Table

FOLDS = Handlers[None]()


def made(event: entries.EntryMade) -> Entry:
    return Entry(
        event.who, event.kind, event.name, "open" if event.kind == "thread" else "present", {}, holder=event.holder
    )


@FOLDS.on
def entry_made(table: Table, event: entries.EntryMade) -> None:
    table.put(made(event))


@FOLDS.on
def item_given(table: Table, event: entries.ItemGiven) -> None:
    table.put(table.entry(event.item)._replace(holder=event.target))
    holders = {item: who for item, who in table.secrets.holders.items() if item != event.item}
    table.secrets = table.secrets._replace(holders=holders)


@FOLDS.on
def thread_resolved(table: Table, event: entries.ThreadResolved) -> None:
    table.put(table.entry(event.who)._replace(status="resolved"))


@FOLDS.on
def entry_renamed(table: Table, event: entries.EntryRenamed) -> None:
    table.put(table.entry(event.who).renamed(event.name))


@FOLDS.on
def entry_retired(table: Table, event: entries.EntryRetired) -> None:
    table.put(table.entry(event.who)._replace(status=event.why, left_in=table.sessions[table.session.number]))
    table.untold.pop(event.who, None)


@FOLDS.on
def entry_returned(table: Table, event: entries.EntryReturned) -> None:
    entry = table.entry(event.who)
    table.put(entry._replace(status="open" if entry.kind == "thread" else "present", points=0, left_in=0))
