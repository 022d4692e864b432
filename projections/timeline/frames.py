"""The standing moves of a timeline, as one viewer may see them."""

from collections.abc import Iterator
from itertools import islice

from projections.table.audience import Frame, played
from projections.table.seats import Seat
from projections.timeline.timeline import Timeline


def frames(timeline: Timeline, first: int, viewer: Seat) -> Iterator[Frame]:
    """Returns the frames of the standing moves from `first` on."""
    return played(*timeline.split(first), viewer)


def latest_frames(timeline: Timeline, count: int, viewer: Seat) -> Iterator[Frame]:
    *_, first = islice(timeline.backwards(), count)
    return frames(timeline, first.number, viewer)
