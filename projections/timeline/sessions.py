"""The stretch of a campaign that a view covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Literal

from events.errors import Invalid
from events.store.codec import Move
from projections.table import audience
from projections.table.audience import Frame
from projections.table.seats import Seat
from projections.table.state import Table
from projections.timeline.timeline import Timeline

# The first and the last of some sessions, by number.
Which = tuple[int, int] | Literal["last", "all"]


@dataclass
class Stretch:
    timeline: Timeline
    first: int
    until: int | None  # the first move after it
    viewer: Seat
    today: Table  # the visible table at the head, whatever the stretch

    def frames(self) -> Iterator[Frame]:
        return audience.played(*self._split(), self.viewer)

    def sessions(self) -> Iterator[Iterator[Frame]]:
        """Yields each session's frames. The table stays as a session left it until the next is asked for."""
        table, moves = self._split()
        starts, start = set(self.today.sessions.values()), 0

        def session_of(move: Move) -> int:
            nonlocal start
            start = move.number if move.number in starts else start
            return start

        for _, session in groupby(moves, session_of):
            yield audience.played(table, session, self.viewer)

    def _split(self) -> tuple[Table, Iterator[Move]]:
        table, moves = self.timeline.split(self.first)
        return table, takewhile(lambda move: move.number != self.until, moves)


def stretch(timeline: Timeline, which: Which, viewer: Seat) -> Stretch:
    today = audience.visible(timeline.table(), viewer)
    if which == "all":
        return Stretch(timeline, 1, None, viewer, today)
    first, last = (today.session.number,) * 2 if which == "last" else which
    for number in (first, last):
        if number not in today.sessions:
            hint = f"The first is session {min(today.sessions)}, and the latest is session {today.session.number}."
            raise Invalid(f"There is no session {number}.", hint)
    until = next((start for number, start in today.sessions.items() if number > last), None)
    return Stretch(timeline, today.sessions[first], until, viewer, today)
