"""The table is told when dice or cards are taken back, so that nobody can quietly try again."""

from events.store.codec import decode
from events.store.record import Record
from events.store.store import Store
from journal.moves.hooks import chance_in
from projections.reports.past import SOMEONE, author_of_step
from projections.table.audience import seen
from projections.table.seats import SCREEN


def who_took_back(store: Store, before: int, undo: Record) -> str:
    """Returns a sentence if chance had a part in move `before`, the latest that the undo took back, and else ""."""
    what = chance_in(seen(decode(store.record_of(before)), SCREEN).events[0])
    author = author_of_step(store, before, undo)
    who = {None: "The GM", "gm": "The GM", SOMEONE: "Someone"}.get(author, author)
    return f"{who} took back {what}." if what else ""
