"""The journal as it stands now, whoever wrote to it last."""

from contextlib import closing
from itertools import islice
from pathlib import Path

from events.record import Record
from events.store import Store
from projections import audience
from projections.history.entries import Entry, entry
from projections.table.state import Table
from projections.timeline import Timeline


class Follower:
    """It holds no connection between looks."""

    def __init__(self, path: Path, *, gm: bool, latest: int = 0) -> None:
        self.table = Table()
        self.entries: list[Entry] = []  # the `latest` standing moves
        self._path = path
        self._gm = gm
        self._latest = latest
        self._last: Record | None = None

    def look(self) -> bool:
        """Whether anything has changed."""
        with closing(Store.open(self._path)) as store:
            last = store.last()
            if last == self._last:
                return False
            timeline = Timeline(store, last.head)
            self.table = audience.visible(timeline.table(), gm=self._gm)
            if self._latest:
                *_, first = islice(store.line(last.head), self._latest)
                self.entries = list(map(entry, audience.frames(timeline, first.head, last.head, gm=self._gm)))
            self._last = last
            return True
