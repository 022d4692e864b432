"""The `snapshots` table: the only part of a journal that is ever changed or deleted."""

from events.connection import Connection


class Cache:
    def __init__(self, connection: Connection) -> None:
        self._rows = connection.rows

    def moves(self, first: int, last: int, version: int) -> set[int]:
        sql = "SELECT move FROM snapshots WHERE move BETWEEN ? AND ? AND version = ?"
        return {move for (move,) in self._rows(sql, (first, last, version))}

    def get(self, move: int) -> tuple[str, str] | None:
        """The state and its checksum, however damaged. None if a writer has just thinned it out."""
        sql = "SELECT CAST(state AS BLOB), CAST(checksum AS BLOB) FROM snapshots WHERE move = ?"
        for row in self._rows(sql, (move,)):
            state, checksum = ((cell or b"").decode(errors="replace") for cell in row)
            return state, checksum
        return None

    def put(self, move: int, version: int, state: str, checksum: str) -> None:
        self._rows("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", (move, version, state, checksum))

    def thin(self, first: int, last: int, interval: int) -> None:
        """In that range of moves, keep only every `interval`th and those of corrections."""
        corrects = "SELECT corrects FROM records WHERE records.move = snapshots.move"
        sql = f"DELETE FROM snapshots WHERE move BETWEEN ? AND ? AND move % ? AND ({corrects}) IS NULL"
        self._rows(sql, (first, last, interval))

    def clear(self) -> None:
        self._rows("DELETE FROM snapshots")
