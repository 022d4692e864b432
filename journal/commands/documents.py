"""Where a document goes, and which files it may replace.

fatelog remembers each document that it wrote by an empty file in the user's settings folder. That file's name is the
document's SHA-256, so processes need no lock to share them.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from events.errors import StorageError
from events.store.files import Guard, is_export, is_stream, require_replaceable, write_bytes
from journal.engine.call import Call
from journal.replies.screen import Reply, said
from projections.table.seats import AUDIENCES, Seat


def is_stdout(output: Path | None) -> bool:
    return output is None or str(output) == "-"


def document(
    call: Call, chunks: Iterable[str], output: Path | None, force: bool, reader: Seat, guard: Guard | None = None
) -> Reply:
    """Returns text to the caller or, with --output, writes it to a file. `reader` is whom the text is for.

    Without `force`, it replaces only a file that is as fatelog wrote it, and the GM's text only one of the GM's. A
    document with its own `guard` follows that rule instead and is not remembered, so no other kind replaces it.
    """
    if output is None or is_stdout(output):
        text = call.streamed(chunks)
        return Reply(lambda: {"text": "".join(text)}, lambda screen: screen.write(text), is_document=True)
    return write_document(call, map(str.encode, chunks), output, force, reader, guard)


def write_document(
    call: Call, chunks: Iterable[bytes], output: Path, force: bool, reader: Seat, guard: Guard | None = None
) -> Reply:
    """As `document`, for bytes that go to a file."""
    if reader.is_gm:
        require_private_place(output)
    if guard is None and not is_stream(output):
        chunks = remembering(chunks, reader)
    write_bytes(output, chunks, guard=_guard(force, reader, guard), like=as_private_as(call, reader))
    wrote = said(f"Wrote {output}.", output=str(output))
    # After a document that went to standard output by its name, nothing more belongs there.
    return wrote._replace(draw=lambda screen: None, is_document=True) if is_stream(output) else wrote


def as_private_as(call: Call, reader: Seat) -> Path | None:
    """Returns the file that a document may be no more readable than: for the GM's, the journal."""
    return call.request.path if reader.is_gm else None


def require_output(output: Path | None, force: bool, reader: Seat) -> None:
    """Refuses now what `document` would refuse, for a command that has other work to do first."""
    if output is not None and not is_stdout(output):
        if reader.is_gm:
            require_private_place(output)
        require_replaceable(output, _guard(force, reader))


def require_private_place(path: Path) -> None:
    """Refuses to put the GM's secrets anywhere in the table's vault."""
    # Only the GM's files pay for importing a YAML parser.
    from journal.commands.vault.owner import tables_vault_around

    if vault := tables_vault_around(path):
        raise StorageError(
            f"{path} would hold the GM's secrets, and is inside the table's vault, {vault}.", "Name a file outside it."
        )


def not_replaced(problem: str) -> StorageError:
    """Returns the refusal for a file that only --force replaces."""
    return StorageError(problem, "Name another --output file, or add --force to replace it.")


def _guard(force: bool, reader: Seat, guard: Guard | None = None) -> Guard:
    return (lambda path: None) if force else guard or partial(_require_as_written, reader)


def _require_as_written(reader: Seat, path: Path) -> None:
    if is_export(path):
        raise not_replaced(f"{path} is an export of a journal.")
    was_for = reader_of(path)
    if was_for is None:
        raise not_replaced(f"{path} has been changed, or fatelog has no record of writing it.")
    if reader.is_gm and not was_for.is_gm:
        raise not_replaced(f"{path} was written for the table, and would now hold the GM's secrets.")


_MOST_REMEMBERED = 2000
_BLOCK = 1 << 20


def remembering(chunks: Iterable[bytes], reader: Seat) -> Iterator[bytes]:
    """Yields the chunks, and remembers their text after the last one."""
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(_without_returns(chunk))
        yield chunk
    # If this fails, the file is still written, but replacing it will need --force.
    with suppress(OSError):
        _folder().mkdir(0o700, parents=True, exist_ok=True)
        _reminder(digest.hexdigest(), reader).touch()
        _forget_oldest()


def reader_of(path: Path) -> Seat | None:
    """Returns whom the file was written for, or None unless it holds a text that is remembered."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            digest.update(_without_returns(block))
    return next((reader for reader in AUDIENCES if os.path.lexists(_reminder(digest.hexdigest(), reader))), None)


def _reminder(digest: str, reader: Seat) -> Path:
    return _folder() / (f"{digest}.gm" if reader.is_gm else digest)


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
