"""Writing whole files, so that a failure leaves the earlier one or none."""

import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from events.errors import StorageError
from events.store.header import header_of

SQLITE_MAGIC = b"SQLite format 3\0"
_OPEN_FILE = re.compile(r"/dev/std(?:out|err)|/dev/fd/\d+|/proc/\w+/fd/\d+")

# Raises a refusal unless the contents of an existing file may be lost.
Guard = Callable[[Path], None]


def rollback_journal(path: Path) -> Path:
    """Returns the file in which SQLite keeps the old pages of a write that is under way."""
    return Path(f"{os.path.realpath(path)}-journal")


def require_vacant(path: Path) -> None:
    if os.path.lexists(path):
        raise StorageError(f"{path} already exists, and fatelog never replaces a journal.", "Name another file.")
    _require_own_name(path)
    # SQLite would play this unfinished write of some other database into the new one.
    for leftover in (Path(f"{path}-{ending}") for ending in ("journal", "wal")):
        if leftover.exists():
            raise StorageError(
                f"{leftover} is left from an earlier journal of that name.", "Move it away, or name another file."
            )


@contextmanager
def creating(path: Path, like: Path | None = None) -> Iterator[Path]:
    """Yields a scratch file that becomes `path` once it is complete, unless something is there by then."""
    require_vacant(path)
    with _scratch_beside(path, like) as scratch:
        yield scratch
        try:
            os.link(scratch, path)
        except OSError:
            # Some file systems, as on memory sticks, have no hard links.
            require_vacant(path)
            scratch.rename(path)


def write_text(path: Path, chunks: Iterable[str], *, guard: Guard, like: Path | None = None) -> None:
    write_bytes(path, map(str.encode, chunks), guard=guard, like=like)


def write_bytes(path: Path, chunks: Iterable[bytes], *, guard: Guard, like: Path | None = None) -> None:
    """Writes a file whole, no more readable than the file `like`. `guard` judges a file that is already there."""
    if is_stream(path):
        with path.open("ab") as device:
            device.writelines(chunks)
        return
    path = Path(os.path.realpath(path))
    require_replaceable(path, guard)
    with _scratch_beside(path, like) as scratch:
        with scratch.open("wb") as file:
            if path.is_file():
                scratch.chmod(_mode(path) & _allowed(like))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        # Someone may have saved the file while the chunks were being made.
        require_replaceable(path, guard)
        scratch.replace(path)


def require_replaceable(path: Path, guard: Guard) -> None:
    """Refuses a folder, a database or a read-only file, and asks `guard` about any other file that is not empty."""
    if is_stream(path):
        return
    path, hint = Path(os.path.realpath(path)), "Name another --output file."
    _require_own_name(path)
    if path.is_dir():
        raise StorageError(f"{path} is a folder, and this is written as one file.", hint)
    if not path.exists():
        return
    if _is_database(path):
        raise StorageError(f"{path} is a journal or another database.", hint)
    # The mode is read too, since nothing is read-only to root.
    if not os.access(path, os.W_OK) or not _mode(path) & 0o222:
        raise StorageError(f"{path} is read-only.", hint)
    if path.stat().st_size:
        guard(path)


def restrict(path: Path, like: Path) -> None:
    """Makes a file no more readable than the file `like`."""
    if _mode(path) & ~_allowed(like):
        path.chmod(_mode(path) & _allowed(like))


def make_folder(folder: Path, like: Path | None) -> None:
    """Makes a folder and its missing parents, open only to those who can read the file `like`."""
    allowed = _allowed(like)
    # Each read bit brings the bit that lets a folder be entered.
    mode = allowed | (allowed & 0o444) >> 2
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(mode, exist_ok=True)


def is_stream(path: Path) -> bool:
    """True for a device, a pipe, or a name for a file that the shell has opened, such as /dev/stdout."""
    if path.exists() and not path.is_file() and not path.is_dir():
        return True
    named = _OPEN_FILE.fullmatch(str(path.absolute())) or _OPEN_FILE.fullmatch(_link(path))
    return bool(named) and not _is_database(path)


def is_export(path: Path) -> bool:
    """True if the file starts as an export does."""
    with path.open("rb") as file:
        # Without its zero bytes, one saved as UTF-16 reads the same.
        start = file.read(4096).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    return start.startswith(b"{") and b'"follows"' in start and b'"checksum"' in start


def _link(path: Path) -> str:
    return str(path.readlink()) if path.is_symlink() else ""


def _mode(path: Path) -> int:
    return stat.S_IMODE(path.stat().st_mode)


def _allowed(like: Path | None) -> int:
    """Returns the permissions that a copy of `like` may have. Its owner can write it even if `like` is read-only."""
    return _mode(like) | 0o600 if like else 0o777


def _require_own_name(path: Path) -> None:
    database, _, ending = str(path).rpartition("-")
    if ending in ("journal", "wal", "shm") and _is_database(Path(database)):
        raise StorageError(f"SQLite would take {path} for part of the journal beside it.", "Name another file.")


def _is_database(path: Path) -> bool:
    return header_of(path).startswith(SQLITE_MAGIC)


@contextmanager
def _scratch_beside(path: Path, like: Path | None) -> Iterator[Path]:
    scratch = path.parent / f".fatelog-{os.urandom(6).hex()}.tmp"
    try:
        scratch.touch(0o666 & _allowed(like), exist_ok=False)
        yield scratch
    except OSError as error:
        raise StorageError(f"Could not write {path}: {error.strerror}.", "Nothing was changed.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
    # Makes the new name durable, where the system can sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
