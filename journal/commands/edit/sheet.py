"""The text of an edit file: its header, and a line for each standing move."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from events.errors import Invalid
from events.store.codec import Move, ask_in
from events.types.base import Ask
from journal.moves.catalog import written
from journal.syntax.lexer import is_blank
from projections.table.folding import apply
from projections.table.seats import SCREEN, Seat
from projections.table.state import Table
from projections.timeline.sessions import Which, stretch
from projections.timeline.timeline import Timeline

HIDDEN = "(hidden)"
_HEADER = re.compile(
    r"# fatelog edit: sessions? ([0-9]{1,10})(?:-([0-9]{1,10}))?, as of move ([0-9]{1,10}) \[([0-9a-f]{16})\]"
    r"( with secrets)?(?:, notation ([0-9]{1,3}))?"
)
# A line counts as changed if it is not what would be written now. So raise this when lines are written differently.
_NOTATION_VERSION = 2
_NUMBERED = re.compile(r"\s*+([0-9]{0,10})\s*+\|(.*)")
_NOTATION = rf"""# Keep the line above. Each line below is one move, behind its number.
#   Change a line to amend it. It is the whole move: what you remove is gone, and removed dice are rolled anew.
#   Delete a line to strike it. Add a line with no number to insert a move.
# All of it is applied as one move, which `undo` takes back. Lines that begin with # are ignored.
#   \n is a line break, \\ a backslash, \- a dash that begins no option, and \p a new paragraph.
#   \i{{...}} is italic, \b{{...}} bold and \x{{...}} crossed out. \l{{-}} or \l{{2.}} begins an item of a list.
#   Before a move's words, {{...}} is exactly that name, {{#3}} what move 3 made, and {{#3.1}} one of its aspects.
#   {HIDDEN} is for the GM's eyes, and stays as it is if you leave the line alone. `edit --gm` shows it.
"""


class Header(NamedTuple):
    sessions: tuple[int, int]
    move: int
    checksum: str  # of that move's record, which tells this journal from any other, and from a copy that went on
    has_secrets: bool = False  # it was written with --gm


class SheetLine(NamedTuple):
    place: int  # the line's number in the file
    move: int | None
    text: str

    @property
    def label(self) -> str:
        return f"Line {self.place}" + (f" (move {self.move})" if self.move else "")


def text_of(timeline: Timeline, which: Which, viewer: Seat) -> str:
    today = timeline.table()
    numbers = list(today.sessions)
    first, last = (numbers[0], numbers[-1]) if which == "all" else (numbers[-1],) * 2 if which == "last" else which
    sessions = f"session {first}" if first == last else f"sessions {first}-{last}"
    moment = f"as of move {timeline.head} [{timeline.store.record_of(timeline.head).checksum}]"
    moment += " with secrets" if viewer.is_gm else ""
    moment += f", notation {_NOTATION_VERSION}"
    lines = [f"{move.number}| {_shown(move, table, viewer)}\n" for move, table in moves_of(timeline, (first, last))]
    return f"# fatelog edit: {sessions}, {moment}, of {today.title}\n{_NOTATION}\n{''.join(lines)}"


def text_for(move: Move, table: Table) -> str:
    """Returns a standing move's line. `table` is as it stood just before the move."""
    ask = ask_in(move.events)
    assert ask
    return written(ask, table)


def _shown(move: Move, table: Table, viewer: Seat) -> str:
    hidden = isinstance(ask := move.events[0], Ask) and ask.is_hidden and not viewer.is_gm
    return HIDDEN if hidden else text_for(move, table)


def moves_of(timeline: Timeline, sessions: tuple[int, int]) -> Iterator[tuple[Move, Table]]:
    """Yields each move but the corrections, with the table before it. The table is valid until the next yield."""
    covered = stretch(timeline, sessions, SCREEN)
    table, moves = timeline.split(covered.first)
    for move in takewhile(lambda move: move.number != covered.until, moves):
        if isinstance(move.events[0], Ask):
            yield move, table
        apply(table, move)


def read(lines: Iterable[tuple[int, str]]) -> tuple[Header, list[SheetLine]]:
    header, sheet_lines = None, []
    for place, line in lines:
        if found := _HEADER.match(line.strip()):
            if header:
                raise Invalid(f"Line {place}: That is a second header.", "Apply one file at a time.")
            if found[6] != str(_NOTATION_VERSION):
                raise Invalid(
                    "The file was written by another release of fatelog, which spells some lines differently.",
                    "Write a new file with `edit --output FILE`, and copy your changes into it.",
                )
            header = Header((int(found[1]), int(found[2] or found[1])), int(found[3]), found[4], bool(found[5]))
        elif not is_blank(line):
            if header is None:
                break
            found = _NUMBERED.match(line)
            number, text = found.groups() if found else ("", line)
            sheet_lines.append(SheetLine(place, int(number) if number else None, text.strip()))
    if header is None:
        raise Invalid(
            "The file lacks the header that says which journal, session and moment it is of.",
            "Start from a file written by `edit --output FILE`, and keep its first line.",
        )
    return header, sheet_lines
