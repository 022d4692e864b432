"""A file's first bytes, read without SQLite.

On POSIX, closing any descriptor of a file drops every lock that the process holds on it, another thread's too.
So one descriptor is shared by all who use the file, and is closed after the last of them.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

_SIZE = 100
_lock = threading.Lock()
_files: dict[tuple[int, int], BinaryIO] = {}
_users: Counter[tuple[int, int]] = Counter()


@contextmanager
def header_of(path: Path) -> Iterator[bytes]:
    """Yields the file's first bytes, or b"" if it is no plain file. Keep this open as long as any connection to it."""
    if not path.is_file():
        yield b""
        return
    with _lock:
        found = path.stat()
        key = found.st_dev, found.st_ino
        if key not in _files:
            _files[key] = path.open("rb", buffering=0)
        _users[key] += 1
    try:
        with _lock:
            _files[key].seek(0)
            header = _files[key].read(_SIZE)
        yield header
    finally:
        with _lock:
            _users[key] -= 1
            if not _users[key]:
                del _users[key]
                _files.pop(key).close()
