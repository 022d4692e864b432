"""Every fate point: from, to and why, under today's names."""

from typing import NamedTuple

from events.rolls import PointsTransferred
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
    name = stretch.today.name
    return [
        Transfer(frame.number, name(event.source), name(event.target), event.points, event.reason)
        for frame in stretch.frames()
        for event in frame.move.all(PointsTransferred)
    ]
