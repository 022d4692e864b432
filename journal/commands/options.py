"""Options that several commands share."""

import re
from collections.abc import Callable
from typing import Any

import click

from events import limits
from events.errors import Invalid
from journal.engine.tools import PATH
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
