"""Which pictures a viewer may see."""

from projections.table.accounts import picture_of
from projections.table.audience import seen
from projections.table.seats import Seat
from projections.timeline.timeline import Timeline


def shown_pictures(timeline: Timeline, viewer: Seat, only: str = "") -> set[str]:
    """Returns the pictures that a standing move shows the viewer. With `only`, no other need be among them."""
    slots = {slot for number in timeline.store.naming(only) for slot in timeline.ancestry.slots_written_by(number)}
    moves = (seen(move, viewer) for slot in slots for move in timeline.in_slot(slot))
    return {picture for move in moves if (picture := picture_of(move.events[0]))}
