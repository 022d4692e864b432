"""Which typed lines hold a secret, refused or not. They must leave a shared screen, and never be mended into story."""

import re
from contextlib import closing
from difflib import get_close_matches
from pathlib import Path

from events.base import Ask
from events.errors import Refusal
from events.store import Store
from journal.commands.catalog import CATALOG
from journal.language.splitter import Line
from journal.moves import MOVES
from journal.parsing import find, nearest, slip_for
from projections.timeline import Timeline

_HIDDEN_MOVES = tuple(name for name, command in MOVES.items() if command.is_hidden)
_SECRET_OPTIONS = {name[2:] for command in MOVES.values() for name in command.secret_options}
_OPTION = re.compile(r"(?<!\S)[-–—]{1,2}([a-z][a-z-]{2,20})", re.IGNORECASE)


def masked(line: str, path: Path) -> str | None:
    """What to show in place of the line, if it is secret or is a slip for one that would be."""
    try:
        name, _ = (words := Line(line)).command()
    except Refusal:
        return "(hidden)"
    # A word that could as well begin a sentence counts as a slip only in lower case: `not`, but not `Not` or `no`.
    near = slip_for(name, CATALOG) or (nearest(name, CATALOG) if name.islower() and len(name) > 2 else None)
    command = find(name, CATALOG) or find(near or "", CATALOG)
    if name.lower().startswith(_HIDDEN_MOVES) or (command and command.is_hidden):
        return f"{command.name if command and command.is_hidden else name[:5]} (hidden)"
    if command and command.style == "prose" and command.name == name.lower():
        return None
    if any(get_close_matches(each.lower(), _SECRET_OPTIONS, cutoff=0.8) for each in set(_OPTION.findall(line)[:20])):
        return f"{command.name if command else ''} (hidden)".lstrip()
    if command and command.holds_move:
        number, _, held = words.rest().partition(" ")
        found = re.search(r"\d{1,9}", number) or re.search(r"\d{1,9}", held)
        inner = find(Line(held).command()[0], CATALOG)
        replaces_secret = found and command.name != "insert" and _is_hidden(int(found[0]), path)
        if replaces_secret or (not number.endswith(":") and not (inner and inner.holds_move) and masked(held, path)):
            return f"{command.name} {found[0] if found else ''} (hidden)"
    return None


def _is_hidden(number: int, path: Path) -> bool:
    """As it stands or, if it does not, as it was made."""
    try:
        with closing(Store.open(path)) as store:
            timeline = Timeline(store, store.last().head)
            if not 1 <= number <= store.last_move():
                return False
            move = timeline.move(number) or timeline.at(number).move(number)
            return move is not None and isinstance(ask := move.events[0], Ask) and ask.is_hidden
    except (Refusal, OSError):
        return True
