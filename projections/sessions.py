"""The stretch of a campaign that a view covers."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from events.errors import Invalid
from projections import audience
from projections.audience import Frame
from projections.table.state import Table
from projections.timeline import Timeline


@dataclass
class Stretch:
    timeline: Timeline
    first: int
    last: int
    gm: bool
    today: Table  # the visible table at the head, whatever the stretch

    def frames(self) -> Iterator[Frame]:
        return audience.frames(self.timeline, self.first, self.last, gm=self.gm)

    def sessions(self) -> Iterator[Iterator[Frame]]:
        """The frames of each session. Its table stays as the session left it until the next is asked for."""
        table, moves = self.timeline.split(self.first)
        within = takewhile(lambda move: move.number <= self.last, moves)
        for _, session in groupby(within, lambda move: bisect(self.today.session_starts, move.number)):
            yield audience.played(table, session, gm=self.gm)


def stretch(timeline: Timeline, session: int | str, *, gm: bool) -> Stretch:
    """`session` is a number, `last` or `all`."""
    today = audience.visible(timeline.table(), gm=gm)
    starts = [*today.session_starts, timeline.store.last_move() + 1]
    if session == "all":
        return Stretch(timeline, 1, starts[-1] - 1, gm, today)
    number = today.session.number if session == "last" else int(session)
    if not 1 <= number <= today.session.number:
        raise Invalid(f"There is no session {number}.", f"The latest is session {today.session.number}.")
    return Stretch(timeline, starts[number - 1], starts[number] - 1, gm, today)
