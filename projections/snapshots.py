"""The table just after a move, cached. It holds the corrections made by then, so it is never stale."""

from functools import cache

from pydantic import TypeAdapter, ValidationError

from events.codec import Move
from events.corrections import Correction
from events.record import checksum
from events.store import Store
from projections.table.state import Table

# Raise this when the table's fields or the fold change: other versions are then ignored.
VERSION = 1
INTERVAL = 50
# The latest few moves have one too, so that the next move or undo folds next to nothing.
RECENT = 4


@cache
def _adapter() -> TypeAdapter[Table]:
    return TypeAdapter(Table)


def dump(table: Table) -> str:
    return _adapter().dump_json(table).decode()


def parse(state: str) -> Table:
    return _adapter().validate_json(state)


def seal(move: int, state: str) -> str:
    return checksum(f"{move}|{state}")


def save(store: Store, table: Table) -> None:
    state = dump(table)
    store.cache.put(table.move, VERSION, state, seal(table.move, state))


def is_kept(move: Move) -> bool:
    """A correction needs one, since those from before it are of no use after it."""
    return move.number % INTERVAL == 0 or isinstance(move.events[0], Correction)


def load(store: Store, move: int) -> Table | None:
    """None if it is damaged, which only costs time."""
    state, stored = store.cache.get(move) or ("", "")
    try:
        return parse(state) if stored == seal(move, state) else None
    except ValidationError:
        return None
