"""The one filter for secrets. Views get moves and tables only as frames, which have been through it."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import singledispatch

from events.store.codec import Move
from events.types import corrections, story
from events.types.base import Ask, Event
from projections.table.folding import apply
from projections.table.seats import Seat
from projections.table.state import PARTS, Parts, Table, shallow

# All that the table learns of a note, a secret, or a move that this filter does not know.
_SOME_NOTE = story.NoteMade()
_BLANK_TABLE = Table()
_HIDDEN_FIELDS = [each.name for each in fields(Table) if not each.metadata.get("public")]


class Frame:
    """A move and the table after it, as one viewer may see them. Read it before asking for the next."""

    __slots__ = ("_table", "_visible", "event", "move", "number", "session", "viewer")

    def __init__(self, move: Move, table: Table, viewer: Seat) -> None:
        self.number = move.number
        self.move = seen(move, viewer)
        self.event = self.move.events[0]
        self.session = table.session.number
        self._table = table
        self.viewer = viewer
        self._visible: Table | None = None

    @property
    def table(self) -> Table:
        self._visible = self._visible or visible(self._table, self.viewer)
        return self._visible

    def showing(self, table: Table) -> "Frame":
        """Returns the frame with another table, which must have been made from its own."""
        frame = copy.copy(self)
        frame._visible = table
        return frame


def played(table: Table, moves: Iterable[Move], viewer: Seat) -> Iterator[Frame]:
    for move in moves:
        apply(table, move)
        yield Frame(move, table, viewer)


def seen(move: Move, viewer: Seat) -> Move:
    """Returns the move with what this viewer may not see blanked or left out."""
    for event in move.events:
        if not event.public:
            first, *rest = (each if each.public else censored(each, viewer) for each in move.events)
            move = (
                move if viewer.is_gm or not is_private(move) else move._replace(author=getattr(first, "sender", None))
            )
            return move._replace(events=[first, *filter(None, rest)] if first else [_SOME_NOTE])
    return move


def is_private(move: Move) -> bool:
    """True if only the GM may know who made it. If a note showed its author, a whisper's would stand out."""
    first = move.events[0]
    return first.is_hidden if isinstance(first, Ask) else isinstance(first, corrections.Correction) and first.is_private


def visible(table: Table, viewer: Seat) -> Table:
    """Returns the table as the viewer may see it: its public fields, and what each part says of itself."""
    shown = shallow(table)
    for name in _HIDDEN_FIELDS:
        setattr(shown, name, getattr(_BLANK_TABLE, name))
    shown.parts = Parts({name: PARTS[name].seen_by(share, viewer) for name, share in table.parts.items()})
    return shown


@singledispatch
def censored(event: Event, viewer: Seat) -> Event | None:
    """Returns what the viewer may see of an event that is not public. By default, only the GM sees a hidden ask."""
    return event if viewer.is_gm and isinstance(event, Ask) and event.is_hidden else None


@censored.register
def _(event: corrections.Correction, viewer: Seat) -> Event:
    return event.model_copy(update={"revisions": (), "settled": None, "applied": None})


@censored.register
def _(event: story.Whispered, viewer: Seat) -> Event | None:
    is_reader = viewer.kind == "player" and any(map(viewer.is_called, event.seats))
    return event if viewer.is_gm or is_reader else None
