"""Remembers the contents that fatelog wrote, so that it can tell its own files from edited ones.

Each is an empty file in the user's settings folder, named by its SHA-256, so processes need no lock to share them.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

_MOST_REMEMBERED = 2000
_BLOCK = 1 << 20


def remembering(chunks: Iterable[str]) -> Iterator[str]:
    """Yields the chunks, and remembers their text after the last one."""
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(_without_returns(chunk.encode()))
        yield chunk
    # If this fails, the file is still written, but replacing it will need --force.
    with suppress(OSError):
        _folder().mkdir(0o700, parents=True, exist_ok=True)
        (_folder() / digest.hexdigest()).touch()
        _forget_oldest()


def is_as_written(path: Path) -> bool:
    """True if the file holds a text that is remembered."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            digest.update(_without_returns(block))
    return os.path.lexists(_folder() / digest.hexdigest())


def _without_returns(data: bytes) -> bytes:
    """Drops carriage returns, which git and sync tools add to line ends."""
    return data.replace(b"\r", b"")


def _forget_oldest() -> None:
    remembered = list(_folder().iterdir())
    if len(remembered) > _MOST_REMEMBERED:
        for path in sorted(remembered, key=lambda each: each.stat().st_mtime_ns)[:-_MOST_REMEMBERED]:
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(click.get_app_dir("fatelog")) / "written"
