"""The SQLite file of one campaign."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from events import files, layout
from events.errors import Damaged, StorageError, Unreadable
from events.record import Record

BUSY_SECONDS = 10
_RECENT = 32
_SELECT = f"SELECT {', '.join(Record._fields)} FROM records"
_INSERT = f"INSERT INTO records VALUES ({', '.join('?' * len(Record._fields))})"


class Store:
    """Records never change, so reads take them in batches and hold no lock in between."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        # Set when the disk reported an error although the write took effect.
        self.warning = ""
        self._connection = connection
        self._appended: Record | None = None

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "Store":
        """With `salvage`, read what there is of a file that was cut short."""
        layout.check_header(path)
        store = cls(_connect(path), path)
        try:
            if salvage:
                store._query("PRAGMA writable_schema = ON")
            store._make_durable()
            if not salvage and store._is_cut_short():
                raise _explain(EOFError(), path)
        except StorageError:
            store.close()
            raise
        return store

    @classmethod
    def draft(cls, path: Path) -> "Store":
        """An empty journal in temporary storage. Nothing is at `path` until `copy_to` puts it there."""
        files.require_vacant(path)
        store = cls(sqlite3.connect("", isolation_level=None), path)
        layout.create(store._connection)
        return store

    def close(self) -> None:
        self._connection.close()

    def fill_from(self, other: "Store") -> None:
        # With the read lock taken first, a busy journal times out; the copy alone would wait for ever.
        other._query("BEGIN")
        try:
            other.last_move()
            other._connection.backup(self._connection)
        except sqlite3.Error as error:
            raise _explain(error, self.path).within("Nothing was saved") from error
        finally:
            other._roll_back()

    def copy_to(self, path: Path) -> None:
        with files.creating(path) as scratch, closing(Store(_connect(scratch), path)) as copy:
            copy._make_durable()
            copy._query("PRAGMA journal_mode = OFF")
            copy.fill_from(self)

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[None]:
        """One transaction. It takes the write lock before it reads, so nothing is decided on a stale table."""
        self._appended = None
        try:
            self._query("BEGIN IMMEDIATE")
            yield
        except BaseException as error:
            self._roll_back()
            if isinstance(error, StorageError):
                raise error.within("Nothing was saved") from error
            raise
        if keep:
            self._commit()
        else:
            self._roll_back()

    def append(self, record: Record) -> None:
        self._query(_INSERT, record)
        self._appended = record

    def last(self) -> Record:
        """Checks the few before it too: moves added after damage could not be rescued, and this much is cheap."""
        rows = self._query(f"{_SELECT} ORDER BY seq DESC LIMIT {_RECENT}")
        if not rows:
            raise StorageError(f"{self.path} is damaged: it holds no moves.", "Go back to a backup.")
        recent = [Record._make(row).checked() for row in reversed(rows)]
        if recent[-1].seq - recent[0].seq >= len(recent):
            raise StorageError(
                f"{self.path} is damaged: a record is missing.", "Run `verify` to see what can be saved."
            )
        return recent[-1]

    def last_move(self) -> int:
        number: int = self._query("SELECT coalesce(max(move), 0) FROM records")[0][0]
        return number

    def size(self) -> int:
        """How many records there are, or 0 if the end of the log cannot be read."""
        try:
            return int(self._query("SELECT coalesce(max(seq), 0) FROM records")[0][0])
        except Unreadable:
            return 0

    def line(self, head: int) -> Iterator[Record]:
        """A move, its parent, and so on back to move 1."""
        wanted: int | None = head
        size = 32
        while wanted:
            rows = self._query(f"{_SELECT} WHERE move <= ? ORDER BY move DESC LIMIT ?", (wanted, size))
            first = wanted
            for record in map(Record._make, rows):
                if record.move == wanted:
                    yield record.checked()
                    wanted = record.parent
            if wanted == first:
                raise Damaged(0, f"Move {first}", "it is missing", first - 1)
            size = min(size + size // 2, 1000)

    def records(self) -> Iterator[Record]:
        """The whole log, oldest first, checked, as far as the first damaged record."""
        seq = move = 0
        size = 1000
        while True:
            try:
                rows = self._query(f"{_SELECT} WHERE seq > ? ORDER BY seq LIMIT ?", (seq, size))
            except Unreadable:
                if size == 1:
                    raise Damaged(seq + 1, f"Move {move + 1}", "it cannot be read", move) from None
                size = 1
                continue
            if not rows:
                return
            for record in map(Record._make, rows):
                seq += 1
                if record.seq != seq or record.checksum != record.digest():
                    # Its own number may be the damaged part.
                    what = f"Move {move + 1}" if record.move else f"The record after move {move}"
                    why = "its checksum does not match" if record.seq == seq else "it is missing or out of place"
                    raise Damaged(seq, what, why, move)
                move = record.move or move
                yield record

    def fork_points(self) -> set[int]:
        """The moves that play went back to."""
        return {parent for (parent,) in self._query("SELECT parent FROM records WHERE parent != move - 1")}

    def snapshots(self, first: int, last: int, version: int) -> set[int]:
        sql = "SELECT move FROM snapshots WHERE move BETWEEN ? AND ? AND version = ?"
        return {move for (move,) in self._query(sql, (first, last, version))}

    def snapshot(self, move: int) -> tuple[str, str]:
        """The state and its checksum."""
        rows = self._query("SELECT CAST(state AS BLOB), CAST(checksum AS BLOB) FROM snapshots WHERE move = ?", (move,))
        state, checksum = ((cell or b"").decode(errors="replace") for cell in (rows or [(b"", b"")])[0])
        return state, checksum

    def save_snapshot(self, move: int, version: int, state: str, checksum: str) -> None:
        self._query("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", (move, version, state, checksum))

    def thin_snapshots(self, first: int, last: int, interval: int) -> None:
        """In that range of moves, keep only every `interval`th and those of corrections."""
        corrects = "SELECT corrects FROM records WHERE records.move = snapshots.move"
        sql = f"DELETE FROM snapshots WHERE move BETWEEN ? AND ? AND move % ? AND ({corrects}) IS NULL"
        self._query(sql, (first, last, interval))

    def clear_snapshots(self) -> None:
        self._query("DELETE FROM snapshots")

    def flaw(self) -> str | None:
        """What is wrong with the file around its records, if anything."""
        if not layout.is_guarded(self._connection):
            return "the triggers that keep it append-only are missing"
        if self._is_cut_short():
            return "it was cut short"
        return None if self._query("PRAGMA integrity_check(1)") == [("ok",)] else "it fails SQLite's own check"

    def _is_cut_short(self) -> bool:
        # SQLite notices a missing page, but not the missing end of the last one. The read lock keeps writers out.
        self._query("BEGIN")
        try:
            self._query("PRAGMA schema_version")
            return self.path.exists() and self.path.stat().st_size % self._query("PRAGMA page_size")[0][0] != 0
        finally:
            self._roll_back()

    def _make_durable(self) -> None:
        self._query("PRAGMA synchronous = EXTRA")
        self._query("PRAGMA fullfsync = ON")

    def _query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _explain(error, self.path) from error

    def _roll_back(self) -> None:
        # If this fails too, SQLite finishes the job when the file is next opened.
        with suppress(sqlite3.Error):
            self._connection.rollback()

    def _commit(self) -> None:
        try:
            self._query("COMMIT")
        except StorageError as error:
            self._roll_back()
            # SQLite can report an error after the commit took effect, so look before saying which.
            try:
                saved = self._appended is not None and self._holds(self._appended)
            except StorageError:
                raise StorageError(
                    f"It is not known whether the move was saved: {error.problem}",
                    "Look with `log` before you type it again.",
                ) from error
            if not saved:
                raise error.within("Nothing was saved") from error
            self.warning = "The move was saved, but the disk reported an error afterwards. Make a `backup` soon."

    def _holds(self, record: Record) -> bool:
        return self._query(f"{_SELECT} WHERE seq = ?", (record.seq,)) == [record]


def _connect(path: Path) -> sqlite3.Connection:
    # `rw` never creates a file, and unlike `ro` it can recover from a crash.
    uri = f"{path.resolve().as_uri()}?mode=rw"
    try:
        return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    except sqlite3.Error as error:
        raise _explain(error, path) from error


def _explain(error: Exception, path: Path) -> StorageError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StorageError(f"{path} stayed busy for {BUSY_SECONDS} seconds.", "Try again.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StorageError(f"{path} or its folder is read-only.", "Make both writable, or use a copy.")
        case sqlite3.SQLITE_FULL:
            return StorageError(f"The disk that holds {path} is full.", "Free some space and try again.")
        case sqlite3.SQLITE_IOERR:
            return StorageError(f"The disk failed or filled while using {path}.", "Check it and try again.")
    # SQLite's own message can quote a record, secrets and all.
    return Unreadable(f"{path} is damaged or was cut short.", "Run `verify` to see what can be saved.")
