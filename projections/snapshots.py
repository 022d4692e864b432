"""The table just after a move, cached. It holds the corrections made by then, so it is never stale."""

from functools import cache

from pydantic import TypeAdapter, ValidationError

from events.record import checksum
from events.store import Store
from projections.table.state import Table

# Raise this when the table's fields or the fold change: other versions are then ignored.
VERSION = 1
# A writer saves a snapshot when it had to fold this many moves.
INTERVAL = 50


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
    store.save_snapshot(table.move, VERSION, state, seal(table.move, state))


def load(store: Store, move: int) -> Table | None:
    """None if it is damaged, which only costs time."""
    state, stored = store.snapshot(move)
    try:
        return parse(state) if stored == seal(move, state) else None
    except ValidationError:
        return None
