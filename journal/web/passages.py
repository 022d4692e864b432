"""The moves of the story as the pages draw them."""

from collections.abc import Iterable

from events.store.codec import Move, decode
from events.store.record import checksum
from events.types.base import Ask
from journal.moves.hooks import chance_in
from journal.web.parts import parts
from projections.reports.past import SOMEONE, author_of_step
from projections.table.accounts import Account
from projections.table.audience import seen
from projections.table.seats import SCREEN, Seat
from projections.table.topic import Json
from projections.timeline.timeline import Timeline

_STEPS_TOLD = 100  # how many records back


def passage(told: Account, move: Move) -> Json:
    """`move` must have been through the audience filter. What is false or empty is left out."""
    first = move.events[0]
    data = {
        "move": told.move,
        "type": getattr(first, "type", ""),
        "author": told.author,
        "parts": parts(told.phrase),
        "picture": told.picture,
        "is_correction": not isinstance(first, Ask),
        "is_hidden": isinstance(first, Ask) and first.is_hidden,
        "version": version(move),
    }
    return {key: value for key, value in data.items() if value}


def version(move: Move) -> str:
    """Returns a text that changes whenever what the move asks for does."""
    return checksum(move.events[0].model_dump_json())[:8]


def correctable(seat: Seat, passages: Iterable[Json]) -> list[int]:
    asks = (each for each in passages if not each.get("is_correction"))
    return [each["move"] for each in asks if seat.may_correct(each.get("author"))]


def taken_back(timeline: Timeline, seq: int) -> list[Json]:
    """Returns who lately undid what kind of move, each with the move that it follows in the story."""
    found = []
    for before, step in timeline.store.steps(max(0, seq - _STEPS_TOLD)):
        if step.kind == "undo" and not timeline.ancestry.slot_of(before):
            first = seen(decode(timeline.store.record_of(before)), SCREEN).events[0]
            what = chance_in(first)
            author = author_of_step(timeline.store, before, step)
            who = {None: "The GM", "gm": "The GM", SOMEONE: "Someone"}.get(author, author)
            found += [{"after": step.head, "text": f"{who} took back {what}."}] if what else []
    return found
