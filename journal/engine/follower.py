"""The journal as it stands now, whoever wrote to it last."""

from contextlib import closing
from pathlib import Path

from events.store.record import Record
from events.store.store import Store
from events.types.base import EntryId
from projections.reports.recent import recent_entries
from projections.table import audience
from projections.table.accounts import Account, account
from projections.table.seats import Seat
from projections.table.state import Table
from projections.timeline.frames import latest_frames
from projections.timeline.timeline import Timeline


class Follower:
    """Keeps the table and the latest moves up to date. It holds no connection between looks."""

    def __init__(self, path: Path, viewer: Seat, latest: int = 0) -> None:
        self.table = Table()
        self.accounts: list[Account] = []  # the `latest` standing moves
        self.recent: set[EntryId] = set()  # known only with `latest`
        self.last: Record | None = None
        self._path = path
        self._viewer = viewer
        self._latest = latest

    def look(self) -> bool:
        """Reads the journal again. True if anything has changed."""
        with closing(Store.open(self._path)) as store:
            last = store.last()
            if last == self.last:
                return False
            timeline = Timeline(store, last.head)
            self.table = audience.visible(timeline.table(), self._viewer)
            if self._latest:
                self.recent = recent_entries(timeline, self._viewer)
                self.accounts = list(map(account, latest_frames(timeline, self._latest, self._viewer)))
            self.last = last
            return True
