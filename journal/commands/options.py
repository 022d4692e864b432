"""Options that several commands share, and where a document goes."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from events import limits
from events.errors import Invalid, StorageError
from events.store.files import Guard, is_export, is_stream, require_replaceable, write_text
from journal.commands.written import is_as_written, remembering
from journal.engine.call import Call
from journal.engine.tools import PATH
from journal.replies.screen import Reply, said
from journal.syntax import values
from projections.timeline.sessions import Which

gm_option = click.option("--gm", is_flag=True, help="Add the secrets, the notes and the GM's hand.")
output_option = click.option("--output", type=PATH, metavar="FILE", help="Write to a file, never over a journal.")
force_option = click.option(
    "--force", is_flag=True, help="Let --output replace a file that you wrote or changed. Never a journal."
)
encoding_option = click.option("--encoding", default="utf-8", metavar="E", help="The file's encoding. Default: utf-8.")


def session_option(default: str) -> Callable[[Any], Any]:
    return click.option(
        "--session",
        type=sessions,
        default=default,
        metavar="N|N-N|last|all",
        help=f"Which sessions. Default: {default}.",
    )


def sessions(text: str) -> Which:
    match text.lower():
        case "last":
            return "last"
        case "all":
            return "all"
    ends = re.split(r"(?<=\d) ?(?:[-–—]|\.\.) ?", text, maxsplit=1)
    first, last = (
        values.number(each.lstrip("#"), "--session, if not a range, last or all,", 0, 1000 * limits.SESSION)
        for each in (ends[0], ends[-1])
    )
    if first > last:
        raise Invalid("A range of sessions runs from the earlier to the later.", f"Type --session {last}-{first}.")
    return first, last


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
