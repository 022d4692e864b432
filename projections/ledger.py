"""Every fate point: from, to and why, under today's names."""

from typing import NamedTuple

from events.rolls import PointsTransferred
from projections.roster import Roster
from projections.sessions import Stretch
from projections.table.data import Json


class Transfer(NamedTuple):
    move: int
    source: str
    target: str
    points: int
    reason: str

    def data(self) -> Json:
        return dict(zip(("move", "from", "to", "points", "reason"), self, strict=True))


def ledger(stretch: Stretch) -> list[Transfer]:
    roster = Roster(stretch.today)
    moved = []
    for frame in stretch.frames():
        roster.add(frame)
        moved += [(frame.number, event) for event in frame.move.all(PointsTransferred)]
    return [
        Transfer(move, roster.name(event.source), roster.name(event.target), event.points, event.reason)
        for move, event in moved
    ]
