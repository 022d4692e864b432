"""Whose names have whispers."""

from events.store.codec import decode
from events.store.store import Store
from events.types.corrections import Correction
from events.types.story import Whispered
from projections.table.seats import Seat


def has_whispers(store: Store, seat: Seat) -> bool:
    """True if that seat could ever read one. Even one that was taken back is shown to its sender."""
    for record in store.mentioning('"type":"whispered"'):
        first = decode(record).events[0]
        asks = [each.events[0] for each in first.revisions] if isinstance(first, Correction) else [first]
        if any(seat.is_called(name) for ask in asks if isinstance(ask, Whispered) for name in ask.seats):
            return True
    return False
