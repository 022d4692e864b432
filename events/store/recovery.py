"""Keeps a crash's `-journal` file from being rolled into a file that it does not belong to.

SQLite rolls back whatever has that name, and nothing in it says whose it is. After a sync or a restored backup it
would overwrite a sound file with another's pages. So the rollback is tried on a copy first, and is allowed only if it
mends the file or leaves its records as they are.
"""

import math
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from events.errors import StorageError, Unreadable
from events.store.connection import Connection, file_uri
from events.store.files import rollback_journal
from events.store.header import holding
from events.store.pictures import Pictures, pictures_in
from events.store.record import BEGINNING, Record


class _Health(NamedTuple):
    flaws: float  # infinite if SQLite cannot read the file
    last: str = ""  # the checksum of the last record


def set_aside_if_stale(path: Path) -> Path | None:
    """Renames a `-journal` file that would harm the journal, and returns its new path. SQLite deals with any other."""
    leftover = rollback_journal(path)
    if not _awaits_rollback(path):
        return None
    with _one_at_a_time(leftover):
        if not _awaits_rollback(path) or _belongs(leftover, path):
            return None
        names = (Path(f"{leftover}-set-aside-{number}") for number in count(1))
        try:
            return leftover.rename(next(name for name in names if not os.path.lexists(name)))
        except FileNotFoundError:
            return None  # another process was quicker
        except OSError as error:
            raise StorageError(
                f"{leftover} is left from a crash, and would damage {path}. It cannot be moved: {error.strerror}.",
                "Move it to another folder.",
            ) from error


def _awaits_rollback(path: Path) -> bool:
    """True unless the `-journal` file is gone, empty, or in use by a writer. A read-only connection only reports it."""
    with holding(path), closing(sqlite3.connect(f"{file_uri(path.resolve())}?mode=ro", uri=True, timeout=0)) as db:
        try:
            db.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


@contextmanager
def _one_at_a_time(leftover: Path) -> Iterator[None]:
    """Keeps a slower process from renaming the next write's `-journal`. Windows renames no file that is in use."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    folder = os.open(leftover.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def _belongs(leftover: Path, path: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy.db"
        shutil.copyfile(path, copy)
        alone = _health(copy)
        try:
            shutil.copyfile(leftover, rollback_journal(copy))
        except FileNotFoundError:
            return True  # another process has rolled it back
        rolled_back = _health(copy)
    return rolled_back.flaws < alone.flaws or (rolled_back == alone and not alone.flaws)


def _health(copy: Path) -> _Health:
    try:
        with closing(Connection(copy, copy)) as db:
            flaws = sum(row != ("ok",) for row in db.rows("PRAGMA integrity_check"))
            pictures: set[str] = set()
            last = BEGINNING
            with db.lent() as raw:
                for record in (Record(*row) for row in raw.execute("SELECT * FROM records ORDER BY seq")):
                    if record.checksum == record.digest() and record.follows == last.checksum:
                        pictures.update(pictures_in(record.events))
                    else:
                        flaws += 1
                    last = record
            flaws += sum(Pictures(db).find(id) is None for id in pictures)
            # A write that stopped halfway may have stored a move's snapshot, and not the move.
            flaws += db.value("SELECT count(*) FROM snapshots WHERE move > (SELECT max(move) FROM records)")
            return _Health(flaws, last.checksum)
    except Unreadable:
        return _Health(math.inf)
