"""Which typed lines must not stay on a shared screen, refused or not."""

import re
from contextlib import closing
from pathlib import Path

from events.codec import decode
from events.errors import Refusal
from events.store import Store
from events.story import NoteMade
from journal.cli.dispatch import COMMANDS, nearest
from journal.language.splitter import Line


def masked(line: str, path: Path) -> str | None:
    """What to show in place of the line, if it holds a note's words or a stacked deck."""
    try:
        name, _ = (words := Line(line)).command()
    except Refusal:
        return "(hidden)"
    meant = name if name in COMMANDS else nearest(name)
    if meant == "note" or name.startswith("note"):
        return f"{name[:5]} (hidden)"
    if meant in ("dilemma", "amend") and re.search(r"[-–—]deck", line, re.IGNORECASE):
        return f"{name} (hidden)"
    if meant == "amend":
        number = re.search(r"\d{1,9}", rest := words.rest())
        if re.match(r"\S+\s+note", rest, re.IGNORECASE) or (number and _is_note(int(number[0]), path)):
            return f"{name} {number[0] if number else ''} (hidden)"
    return None


def _is_note(move: int, path: Path) -> bool:
    try:
        with closing(Store.open(path)) as store:
            return 1 <= move <= store.last_move() and bool(decode(next(store.line(move))).all(NoteMade))
    except (Refusal, OSError):
        return True
