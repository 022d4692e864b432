"""Writing whole files, so that a failure leaves the earlier one or none."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from events.errors import StorageError

SQLITE_MAGIC = b"SQLite format 3\0"


def require_vacant(path: Path) -> None:
    if os.path.lexists(path):
        raise StorageError(f"{path} already exists, and fatelog never replaces a journal.", "Name another file.")
    _require_own_name(path)
    # SQLite would roll this unfinished write of some other database into the new one.
    leftover = Path(f"{path}-journal")
    if leftover.exists():
        raise StorageError(
            f"{leftover} is left from an earlier journal of that name.", "Move it away, or name another file."
        )


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """A scratch file that becomes `path` once it is complete, unless something is there by then."""
    require_vacant(path)
    with _scratch_beside(path) as scratch:
        yield scratch
        try:
            os.link(scratch, path)
        except OSError:
            # Some file systems, as on memory sticks, have no hard links.
            require_vacant(path)
            scratch.rename(path)


def write_text(path: Path, chunks: Iterable[str]) -> None:
    """Write an `--output` file, over anything but a journal."""
    if path.exists() and not path.is_file() and not path.is_dir():
        with path.open("w", encoding="utf-8", newline="\n") as device:
            device.writelines(chunks)
        return
    path = Path(os.path.realpath(path))
    _require_own_name(path)
    if _is_database(path):
        raise StorageError(f"{path} is a journal or another database.", "Name another --output file.")
    with _scratch_beside(path) as scratch:
        with scratch.open("w", encoding="utf-8", newline="\n") as file:
            if path.is_file():
                shutil.copymode(path, scratch)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)


def _require_own_name(path: Path) -> None:
    database, _, ending = str(path).rpartition("-")
    if ending in ("journal", "wal", "shm") and _is_database(Path(database)):
        raise StorageError(f"SQLite would take {path} for part of the journal beside it.", "Name another file.")


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    scratch = path.parent / f".fatelog-{os.urandom(6).hex()}.tmp"
    try:
        scratch.touch(exist_ok=False)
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
