"""Every fate point: from, to and why, under today's names."""

from typing import NamedTuple

from events.types.rolls import PointsTransferred
from projections.table.topic import Json
from projections.timeline.sessions import Stretch


class Transfer(NamedTuple):
    move: int
    source: str
    target: str
    points: int
    reason: str

    def data(self) -> Json:
        return dict(zip(("move", "from", "to", "points", "reason"), self, strict=True))


def ledger(stretch: Stretch) -> list[Transfer]:
    name = stretch.today.name
    return [
        Transfer(frame.number, name(event.source), name(event.target), event.points, event.reason)
        for frame in stretch.frames()
        for event in frame.move.all(PointsTransferred)
    ]
