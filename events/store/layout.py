"""What a journal looks like inside, and how to tell one from any other file."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING

from events.errors import RESCUE, StorageError
from events.store.files import SQLITE_MAGIC
from events.store.record import FORMAT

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
        f"OR NEW.move <= (SELECT coalesce(max(move), 0) FROM records) {_REFUSE}"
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

CACHE = (
    "CREATE TABLE snapshots (move INTEGER PRIMARY KEY, version INTEGER, state TEXT, checksum TEXT)",
    "CREATE TABLE pages (checksum TEXT PRIMARY KEY, state TEXT)",
)
PICTURES = "CREATE TABLE IF NOT EXISTS pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)"
NAMES_A_PICTURE = """instr(events, '"picture":"')"""
# The statements that lead to each format from the one before. None rewrites a record, and a new journal is built by
# the same steps.
_STEPS = {
    2: (
        *(f"ALTER TABLE records ADD COLUMN {column} TEXT" for column in ("author", "token", "origin")),
        "DROP TRIGGER IF EXISTS records_in_order",
        f"CREATE TRIGGER records_in_order {_GUARDS['records_in_order']}",
        "CREATE INDEX forks ON records (move, parent) WHERE parent != move - 1",
        "CREATE INDEX corrections ON records (move) WHERE corrects IS NOT NULL",
        "CREATE INDEX tokens ON records (token) WHERE token IS NOT NULL",
        "DROP TABLE IF EXISTS snapshots",
        *CACHE,
    ),
    3: (),  # only what a record may hold has changed
    4: (f"CREATE INDEX IF NOT EXISTS pictured ON records (seq) WHERE {NAMES_A_PICTURE}",),
}


def upgrade_from(version: int) -> list[str]:
    """Returns the statements that bring a file of that format to the present one."""
    steps = (statement for step in range(version + 1, FORMAT + 1) for statement in _STEPS[step])
    return [*steps, f"PRAGMA user_version = {FORMAT}"]


def create(connection: sqlite3.Connection) -> None:
    db = database(connection)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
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
    for statement in upgrade_from(1):
        db.execute(statement)


def is_guarded(connection: sqlite3.Connection) -> bool:
    return database(connection).triggers_dict.keys() >= _GUARDS.keys()


def is_newer(header: bytes) -> bool:
    return int.from_bytes(header[68:72]) == APPLICATION_ID and int.from_bytes(header[60:64]) > FORMAT


def check_header(path: Path, header: bytes) -> None:
    """Refuses anything but a journal before SQLite opens it, since opening can change a database."""
    if not path.exists():
        raise StorageError(f"There is no journal at {path}.", "Start one with `new TITLE`, or name one with --file.")
    if not header.startswith(SQLITE_MAGIC) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise StorageError(f"{path} is not a fatelog journal.", "It was left untouched. Name a journal with --file.")
    version = int.from_bytes(header[60:64])
    if is_newer(header):
        raise StorageError(
            f"{path} is in format {version}, from a newer fatelog.", "It was left untouched. Upgrade fatelog."
        )
    if version < 1:
        raise StorageError(f"{path} is damaged: it has no format version.", RESCUE)


def database(connection: sqlite3.Connection) -> "Database":
    # Imported late: it would take a sixth of a move's time, and a move needs only plain SQL.
    from sqlite_utils import Database

    return Database(connection, execute_plugins=False)


def page_size(header: bytes) -> int:
    stated = int.from_bytes(header[16:18])
    return 65_536 if stated == 1 else stated


def stated_size(header: bytes) -> int:
    """Returns the file's size in bytes, according to its header."""
    return page_size(header) * int.from_bytes(header[28:32])
