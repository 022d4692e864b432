"""Whose names have whispers."""

from events.store.codec import Move, decode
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


def is_whispered_to(seat: Seat, move: Move) -> bool:
    """The GM can read every whisper, and is told only of those that name them."""
    whisper = move.events[0]
    if not isinstance(whisper, Whispered) or seat.is_called(whisper.sender or "gm"):
        return False
    return "gm" in whisper.to if seat.is_gm else any(map(seat.is_called, whisper.readers))
