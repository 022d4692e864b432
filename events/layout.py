"""What a journal looks like inside, and how to tell one from any other file."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING

from events.errors import StorageError
from events.files import SQLITE_MAGIC
from events.record import FORMAT

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"FATE")

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'a fatelog journal is append-only'); END"
_GUARDS = {
    "records_no_update": f"BEFORE UPDATE ON records {_REFUSE}",
    "records_no_delete": f"BEFORE DELETE ON records {_REFUSE}",
    # INSERT OR REPLACE deletes without firing the trigger above.
    "records_in_order": (
        "BEFORE INSERT ON records WHEN NEW.seq != (SELECT coalesce(max(seq), 0) + 1 FROM records) "
        f"OR NEW.move != (SELECT coalesce(max(move), 0) + 1 FROM records) {_REFUSE}"
    ),
}

# For people with SQL; fatelog itself reads whole records.
_EVENTS = """
SELECT records.move, event.key + 1 AS position,
       json_extract(event.value, '$.type') AS type,
       json_extract(event.value, '$.version') AS version,
       event.value AS data
FROM records, json_each(records.events) AS event"""
_REVISIONS = """
SELECT records.move AS correction, json_extract(revision.value, '$.move') AS move,
       json_extract(revision.value, '$.events') AS events
FROM records, json_each(records.events, '$[0].revisions') AS revision WHERE records.corrects"""


def create(connection: sqlite3.Connection) -> None:
    db = _database(connection)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    numbers = dict.fromkeys(("move", "parent", "corrects", "head", "tip"), int)
    records = db.table("records").create(
        {"seq": int, "at": str, "kind": str, **numbers, "events": str, "follows": str, "checksum": str},
        pk="seq",
        not_null={"at", "kind", "head", "tip", "events", "follows", "checksum"},
    )
    records.create_index(["move"], unique=True)
    for name, guard in _GUARDS.items():
        db.execute(f"CREATE TRIGGER {name} {guard}")
    db.create_view("events", _EVENTS)
    db.create_view("revisions", _REVISIONS)
    db.table("snapshots").create({"move": int, "version": int, "state": str, "checksum": str}, pk="move")


def is_guarded(connection: sqlite3.Connection) -> bool:
    return _database(connection).triggers_dict.keys() >= _GUARDS.keys()


def check_header(path: Path) -> None:
    """Refuse anything but a journal before SQLite opens it, since opening can change a database."""
    if not path.exists():
        raise StorageError(f"There is no journal at {path}.", "Start one with `new TITLE`, or name one with --file.")
    header = b""
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(100)
    if not header.startswith(SQLITE_MAGIC) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise StorageError(f"{path} is not a fatelog journal.", "It was left untouched. Name a journal with --file.")
    version = int.from_bytes(header[60:64])
    if version > FORMAT:
        raise StorageError(
            f"{path} is in format {version}, from a newer fatelog.", "It was left untouched. Upgrade fatelog."
        )
    if version < 1:
        raise StorageError(f"{path} is damaged: it has no format version.", "Go back to a backup.")


def _database(connection: sqlite3.Connection) -> "Database":
    # Its import would be a sixth of a move's time, and a move needs only plain SQL.
    from sqlite_utils import Database

    return Database(connection, execute_plugins=False)
