"""A mark is a checksum that identifies a move or a correction in every copy, whatever its number there."""

from events.store.codec import decode
from events.store.record import Record, checksum
from events.store.store import Store
from events.types.corrections import Correction, MovesEdited


def marks_of(record: Record) -> list[str]:
    """Returns the marks of the moves that the record adds, and then of the corrections that it carries."""
    if record.origin:
        return record.origin.split()
    if record.corrects and isinstance(edit := decode(record).events[0], MovesEdited):
        return [*(checksum(f"{record.checksum}|{each.move}") for each in edit.inserted), record.checksum]
    return [record.checksum]


def mark_of(store: Store, move: int) -> str:
    record = store.record_of(move)
    added = [each.move for each in decode(record).all(Correction)[0].insertions] if record.corrects else [move]
    return marks_of(record)[added.index(move)]
