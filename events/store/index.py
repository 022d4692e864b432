"""The table `digests`: what the views that look back need of each block of moves. Like snapshots, it is a cache."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

from events.errors import Unreadable
from events.store.connection import Connection
from events.store.layout import database

BLOCK = 250  # moves

_CREATE = (
    "CREATE TABLE IF NOT EXISTS digests "
    "(block INTEGER, name TEXT, basis TEXT, seal TEXT, data BLOB, PRIMARY KEY (block, name))"
)


def block_of(move: int) -> int:
    return (move - 1) // BLOCK


def block_start(block: int) -> int:
    return block * BLOCK + 1


class Digests:
    """A digest's `basis` says which state of its block it was made from. A reader gives the one that it needs."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._rows = connection, connection.rows

    def bases(self) -> dict[tuple[int, str], str]:
        """Returns the basis of each digest, by its block and name. Without the table, as in an older file, none."""
        with suppress(Unreadable):
            return {(block, name): basis for block, name, basis in self._rows("SELECT block, name, basis FROM digests")}
        return {}

    def get(self, block: int, name: str, basis: str) -> bytes | None:
        """Returns None for a digest that is missing, stale or damaged."""
        sql = "SELECT seal, CAST(data AS BLOB) FROM digests WHERE block = ? AND name = ?"
        with suppress(Unreadable):
            for seal, data in self._rows(sql, (block, name)):
                return data if seal == _seal(block, name, basis, data) else None
        return None

    def holding(self, names: Sequence[str], words: Sequence[str]) -> set[int] | None:
        """Returns the blocks in which a digest of one of those names holds all the words. None if it cannot tell."""
        where = " AND ".join([f"name IN ({', '.join('?' * len(names))})", *["instr(data, ?)"] * len(words)])
        with suppress(Unreadable), self._connection.lent() as raw:
            found = database(raw).table("digests").rows_where(where, [*names, *map(str.encode, words)], select="block")
            return {row["block"] for row in found}
        return None

    def put(self, block: int, basis: str, digests: Mapping[str, bytes]) -> None:
        self._rows(_CREATE)
        for name, data in digests.items():
            row = block, name, basis, _seal(block, name, basis, data), data
            self._rows("INSERT OR REPLACE INTO digests VALUES (?, ?, ?, ?, ?)", row)

    def clear(self) -> None:
        self._rows("DROP TABLE IF EXISTS digests")

    def first_damaged(self) -> int | None:
        """Returns the first block with a digest that is not as it was written."""
        damaged = (block for (block, name), basis in self.bases().items() if self.get(block, name, basis) is None)
        return min((block if isinstance(block, int) else 0 for block in damaged), default=None)


def _seal(block: int, name: str, basis: str, data: bytes | None) -> str:
    return hashlib.sha256(f"{block}|{name}|{basis}|".encode() + (data or b"")).hexdigest()[:16]
