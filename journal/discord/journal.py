"""The bot's journal: how a member's line reaches it, and its table as last read."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from events.store.record import Record
from events.store.store import Store
from journal.engine.call import Request
from journal.engine.path import as_refusals
from journal.hosting.keys import Keys
from projections.table.audience import visible
from projections.table.seats import Seat
from projections.table.state import Table
from projections.timeline.timeline import Timeline


class Journal:
    def __init__(self, path: Path) -> None:
        self.path, self.keys = path, Keys(path)
        self._latest: tuple[Record | None, Table] = None, Table()

    def request(self, seat: Seat, id: str | None = None) -> Request:
        return Request(self.path, seat, "pipe", id=id, campaign=self.keys.campaign, is_by_post=True)

    def table(self, viewer: Seat) -> Table:
        """Returns the table as of the last `reading`. It never waits for the file, as a completion must not."""
        return visible(self._latest[1], viewer)

    @contextmanager
    def reading(self) -> Iterator[tuple[Timeline, Record]]:
        """Gives the timeline and the last record. It can wait for the lock, so call it on a thread."""
        with as_refusals(), closing(Store.open(self.path, self.keys.campaign)) as store:
            last = store.last()
            timeline = Timeline(store, last.head)
            if last != self._latest[0]:
                self._latest = last, timeline.table()
            yield timeline, last

    def look(self) -> Record:
        """Brings `table` up to date, and returns the last record."""
        with self.reading() as (_, last):
            return last
