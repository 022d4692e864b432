"""Options that several commands share, and where a document goes."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from events import limits
from events.errors import Invalid
from events.files import is_stream, write_text
from journal.call import Call
from journal.command import PATH, option
from journal.language import values
from journal.views.screen import Reply, said
from projections.sessions import Which

gm_option = option("--gm", is_flag=True, help="Add the secrets, the notes and the GM's hand.")
output_option = option("--output", type=PATH, metavar="FILE", help="Write to a file, never over a journal.")
encoding_option = option("--encoding", default="utf-8", metavar="E", help="The file's encoding. Default: utf-8.")


def session_option(default: str) -> Callable[[Any], Any]:
    return option(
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


def document(call: Call, chunks: Iterable[str], output: Path | None, **how: Any) -> Reply:
    """Text for the caller or, with --output, for a file. `how` is for `write_text`."""
    if output is None or is_stdout(output):
        text = call.streamed(chunks)
        return Reply(lambda: {"text": "".join(text)}, lambda screen: screen.write(text), is_document=True)
    write_text(output, chunks, **how)
    wrote = said(f"Wrote {output}.", output=str(output))
    # After a document that went to standard output by its name, nothing more belongs there.
    return wrote._replace(draw=lambda screen: None, is_document=True) if is_stream(output) else wrote
