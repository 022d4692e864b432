"""Holding a file open beside SQLite, to read its first bytes and to notice if it is replaced.

On POSIX, closing any descriptor of a file drops every lock that the process holds on it, another thread's too.
So one descriptor is shared by all who use the file, and is closed after the last of them.
"""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

_SIZE = 100
_TRAITS = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns", "st_nlink")
_lock = threading.Lock()
_users: Counter[BinaryIO] = Counter()


def is_at(file: BinaryIO, path: Path) -> bool:
    """True if the path still leads to that open file."""
    try:
        held, named = os.fstat(file.fileno()), path.stat()
    except OSError:
        return False
    # On a network drive an inode's number can be 0, or can differ from one call to the next.
    return bool(held.st_ino and os.path.samestat(held, named)) or _TRAITS(held) == _TRAITS(named)


@contextmanager
def holding(path: Path) -> Iterator[BinaryIO]:
    """Yields the open file. Keep it as long as any connection to it."""
    with _lock:
        file = next((each for each in _users if is_at(each, path)), None) or path.open("rb", buffering=0)
        _users[file] += 1
    try:
        yield file
    finally:
        with _lock:
            _users[file] -= 1
            if not _users[file]:
                del _users[file]
                file.close()


def header_of(path: Path, size: int = _SIZE) -> bytes:
    """Returns the file's first bytes, or b"" if it is no plain file."""
    if not path.is_file():
        return b""
    with holding(path) as file, _lock:
        file.seek(0)
        return file.read(size)
