"""Where a document goes, and which files it may replace.

fatelog remembers each document that it wrote by an empty file in the user's settings folder. That file's name is the
document's SHA-256, so processes need no lock to share them.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from events.errors import StorageError
from events.store.files import Guard, is_export, is_stream, require_replaceable, write_text
from journal.engine.call import Call
from journal.replies.screen import Reply, said


def is_stdout(output: Path | None) -> bool:
    return output is None or str(output) == "-"


def document(
    call: Call,
    chunks: Iterable[str],
    output: Path | None,
    force: bool = False,
    *,
    like: Path | None = None,
    guard: Guard | None = None,
) -> Reply:
    """Returns text to the caller or, with --output, writes it to a file no more readable than `like`.

    Without `force`, it replaces only a file that is as fatelog wrote it. A document with its own `guard` follows that
    rule instead and is not remembered, so no other kind of document replaces it.
    """
    if output is None or is_stdout(output):
        text = call.streamed(chunks)
        return Reply(lambda: {"text": "".join(text)}, lambda screen: screen.write(text), is_document=True)
    if guard is None and not is_stream(output):
        chunks = remembering(chunks)
    write_text(output, chunks, guard=_guard(force, guard), like=like)
    wrote = said(f"Wrote {output}.", output=str(output))
    # After a document that went to standard output by its name, nothing more belongs there.
    return wrote._replace(draw=lambda screen: None, is_document=True) if is_stream(output) else wrote


def require_output(output: Path | None, force: bool) -> None:
    """Refuses now what `document` would refuse, for a command that has slow work to do first."""
    if output is not None and not is_stdout(output):
        require_replaceable(output, _guard(force))


def not_replaced(problem: str) -> StorageError:
    """Returns the refusal for a file that only --force replaces."""
    return StorageError(problem, "Name another --output file, or add --force to replace it.")


def _guard(force: bool, guard: Guard | None = None) -> Guard:
    return (lambda path: None) if force else guard or _require_as_written


def _require_as_written(path: Path) -> None:
    if is_export(path):
        raise not_replaced(f"{path} is an export of a journal.")
    if not is_as_written(path):
        raise not_replaced(f"{path} has been changed, or fatelog has no record of writing it.")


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
