"""Which pictures a viewer may see."""

from collections.abc import Iterator
from typing import NamedTuple

from events.store.codec import Move
from events.types.pictures import PictureShown
from events.types.secrets import SecretRevealed
from projections.table.accounts import picture_of
from projections.table.audience import seen
from projections.table.seats import SCREEN, Seat
from projections.table.state import Table
from projections.timeline.timeline import Timeline


def shown_pictures(timeline: Timeline, viewer: Seat, only: str = "") -> set[str]:
    """Returns the pictures that a standing move shows the viewer. With `only`, no other need be among them."""
    moves = (seen(move, viewer) for move in _moves_naming(timeline, only))
    return {picture for move in moves if (picture := picture_of(move.events[0]))}


class PublicPicture(NamedTuple):
    move: int
    picture: str
    caption: str
    is_portrait: bool


def public_picture(move: Move, table: Table) -> PublicPicture | None:
    """Returns the picture that a move shows to everyone, if it shows one."""
    event = seen(move, SCREEN).events[0]
    if not (shown := event.shown if isinstance(event, SecretRevealed) else event) or not isinstance(
        shown, PictureShown
    ):
        return None
    words = event.disclosed if isinstance(event, SecretRevealed) else shown.words
    # A staged scene's picture comes out as one of the story's.
    sitter = table.name(shown.who) if shown.who and table.has(shown.who) else ""
    return PublicPicture(move.number, shown.picture, ": ".join(filter(None, [sitter, words])), bool(sitter))


def public_pictures(timeline: Timeline, table: Table) -> Iterator[PublicPicture]:
    """Yields each picture that the table has been shown, once, the latest first."""
    known = set()
    for move in _moves_naming(timeline, ""):
        if (shown := public_picture(move, table)) and shown.picture not in known:
            known.add(shown.picture)
            yield shown


def _moves_naming(timeline: Timeline, picture: str) -> Iterator[Move]:
    for number in timeline.store.naming(picture):
        for slot in timeline.ancestry.slots_written_by(number):
            yield from timeline.in_slot(slot)
