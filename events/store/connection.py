"""A SQLite connection whose errors are fatelog's own."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from events.errors import FREE_TEMPORARY, RESCUE, StorageError, Unreadable

BUSY_SECONDS = 10
# SQLite's own wait cannot be interrupted, so it is made of short ones.
_WAIT_SECONDS = 0.1
_LONGEST_PATH = 500


class Connection:
    def __init__(self, file: Path | None, path: Path) -> None:
        """Opens `file`, or a temporary database if it is None. `path` is the name that errors give."""
        self.path = path
        self._temporary = file is None
        # `rw` never creates a file, and unlike `ro` it can recover from a crash.
        uri = f"{file_uri(file.resolve())}?mode=rw" if file else ""
        try:
            self.raw = sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def close(self) -> None:
        self.raw.close()

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        deadline = None
        while True:
            try:
                return self.raw.execute(sql, parameters).fetchall()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                deadline = deadline or time.monotonic() + BUSY_SECONDS - _WAIT_SECONDS
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self._explain(error) from error

    @contextmanager
    def lent(self) -> Iterator[sqlite3.Connection]:
        """Yields the bare connection for a library to use, and turns its SQLite errors into fatelog's."""
        try:
            yield self.raw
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
        with other.reading():
            try:
                other.raw.backup(self.raw)
            except sqlite3.Error as error:
                raise self._explain(error).within("Nothing was saved") from error

    def is_cut_short(self) -> bool:
        """True if the file ends in the middle of a page. SQLite itself notices only a whole missing page."""
        with self.reading():
            return self.path.exists() and self.path.stat().st_size % self.value("PRAGMA page_size") != 0

    def unreadable(self) -> Unreadable:
        return Unreadable(f"{self.path} is damaged or was cut short.", RESCUE)

    @contextmanager
    def reading(self) -> Iterator[None]:
        self.rows("BEGIN")
        try:
            self.rows("PRAGMA schema_version")
            yield
        finally:
            self.roll_back()

    def _explain(self, error: Exception) -> StorageError:
        path = self.path
        if self._temporary and _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            return StorageError(f"Could not write a draft of {path} in the temporary folder.", FREE_TEMPORARY)
        match _code(error):
            case sqlite3.SQLITE_CANTOPEN if len(os.fsencode(path.resolve())) > _LONGEST_PATH:
                return StorageError(f"The path of {path.name} is too long for SQLite.", "Use a shorter one.")
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StorageError(f"{path} stayed busy for {BUSY_SECONDS} seconds.", "Try again.")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return StorageError(f"{path} or its folder is read-only.", "Make both writable, or use a copy.")
            case sqlite3.SQLITE_FULL:
                return StorageError(f"The disk that holds {path} is full.", "Free some space and try again.")
            case sqlite3.SQLITE_IOERR:
                return StorageError(f"The disk failed or filled while using {path}.", "Check it and try again.")
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT | 0:
                return self.unreadable()
        # SQLite's own message can quote a record, secrets and all.
        name = getattr(error, "sqlite_errorname", "")
        return StorageError(f"SQLite could not use {path} ({name}).", "Check the disk and the memory, and try again.")


def file_uri(file: PurePath) -> str:
    """Returns the file's URI with an empty host. SQLite refuses the host that `as_uri` gives a Windows network path."""
    name = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
