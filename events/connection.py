"""A SQLite connection whose errors are fatelog's own."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from events.errors import StorageError, Unreadable

BUSY_SECONDS = 10


class Connection:
    def __init__(self, file: Path | None, path: Path) -> None:
        """With no `file`, a temporary database. `path` is the name that errors give."""
        self.path = path
        # `rw` never creates a file, and unlike `ro` it can recover from a crash.
        uri = f"{file.resolve().as_uri()}?mode=rw" if file else ""
        try:
            self.raw = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def close(self) -> None:
        self.raw.close()

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self.raw.execute(sql, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from error

    def value(self, sql: str) -> Any:
        return self.rows(sql)[0][0]

    def roll_back(self) -> None:
        # If this fails too, SQLite finishes the job when the file is next opened.
        with suppress(sqlite3.Error):
            self.raw.rollback()

    def make_durable(self) -> None:
        self.rows("PRAGMA synchronous = EXTRA")
        self.rows("PRAGMA fullfsync = ON")

    def fill_from(self, other: "Connection") -> None:
        # With the read lock taken first, a busy journal times out; the copy alone would wait for ever.
        with other._reading():
            try:
                other.raw.backup(self.raw)
            except sqlite3.Error as error:
                raise self._explain(error).within("Nothing was saved") from error

    def is_cut_short(self) -> bool:
        """SQLite notices a missing page, but not the missing end of the last one."""
        with self._reading():
            return self.path.exists() and self.path.stat().st_size % self.value("PRAGMA page_size") != 0

    def unreadable(self) -> Unreadable:
        return Unreadable(f"{self.path} is damaged or was cut short.", "Run `verify` to see what can be saved.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        self.rows("BEGIN")
        try:
            self.rows("PRAGMA schema_version")
            yield
        finally:
            self.roll_back()

    def _explain(self, error: Exception) -> StorageError:
        path = self.path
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
        return self.unreadable()
