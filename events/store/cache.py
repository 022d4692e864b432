"""The tables `snapshots` and `pages`. With the index, they are all of a journal that is ever changed or deleted."""

from collections.abc import Collection

from events.store.connection import Connection
from events.store.record import checksum


class Cache:
    def __init__(self, connection: Connection) -> None:
        self._rows = connection.rows

    def moves(self, version: int) -> set[int]:
        return {move for (move,) in self._rows("SELECT move FROM snapshots WHERE version = ?", (version,))}

    def latest(self, until: int, version: int) -> int:
        """Returns the last move up to `until` with a snapshot, or 0 if there is none or it is of another version."""
        sql = "SELECT move, version FROM snapshots WHERE move <= ? ORDER BY move DESC LIMIT 1"
        return next((move for move, found in self._rows(sql, (until,)) if found == version), 0)

    def get(self, move: int) -> tuple[str, str] | None:
        """Returns a snapshot's state and checksum, unchecked, or None if a writer has just deleted it."""
        sql = "SELECT CAST(state AS BLOB), CAST(checksum AS BLOB) FROM snapshots WHERE move = ?"
        return next(((_text(state), _text(checksum)) for state, checksum in self._rows(sql, (move,))), None)

    def put(self, move: int, version: int, state: str, checksum: str) -> None:
        self._rows("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", (move, version, state, checksum))

    def page(self, checksum: str) -> str:
        rows = self._rows("SELECT CAST(state AS BLOB) FROM pages WHERE checksum = ?", (checksum,))
        return _text(rows[0][0]) if rows else ""

    def lacking(self, checksums: Collection[str]) -> set[str]:
        sql = f"SELECT checksum FROM pages WHERE checksum IN ({', '.join('?' * len(checksums))})"
        return set(checksums) - {checksum for (checksum,) in self._rows(sql, list(checksums))}

    def has_damaged_page(self) -> bool:
        pages = self._rows("SELECT checksum, CAST(state AS BLOB) FROM pages")
        return any(checksum(_text(state)) != key for key, state in pages)

    def put_page(self, checksum: str, state: str) -> None:
        self._rows("INSERT OR REPLACE INTO pages VALUES (?, ?)", (checksum, state))

    def thin(self, first: int, last: int, interval: int) -> None:
        """Deletes the snapshots in that range of moves, except every `interval`th and those of corrections."""
        corrects = "SELECT corrects FROM records WHERE records.move = snapshots.move"
        sql = f"DELETE FROM snapshots WHERE move BETWEEN ? AND ? AND move % ? AND ({corrects}) IS NULL"
        self._rows(sql, (first, last, interval))

    def clear(self) -> None:
        self._rows("DELETE FROM snapshots")
        self._rows("DELETE FROM pages")


def _text(cell: bytes | None) -> str:
    return (cell or b"").decode(errors="replace")
