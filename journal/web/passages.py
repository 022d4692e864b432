"""The moves of the story as the pages draw them."""

from collections.abc import Iterable

from events.store.codec import Move, decode
from events.store.record import checksum
from events.types import rolls
from events.types.base import Ask, Event
from events.types.dice import Handful, Throw
from journal.hosting.undoing import who_took_back
from journal.web.parts import parts
from projections.table.accounts import Account
from projections.table.seats import Seat
from projections.table.topic import Json
from projections.timeline.timeline import Timeline

_STEPS_TOLD = 100  # how many records back


def passage(told: Account, move: Move, *, is_corrected: bool = False) -> Json:
    """`move` must have been through the audience filter. What is false or empty is left out."""
    first = move.events[0]
    data = {
        "move": told.move,
        "type": "scene_set" if getattr(first, "starts_scene", False) else getattr(first, "type", ""),
        "author": told.author,
        "parts": parts(told.phrase),
        "picture": told.picture,
        "is_correction": not isinstance(first, Ask),
        "is_hidden": isinstance(first, Ask) and first.is_hidden,
        "has_typed_dice": any(isinstance(each, Throw) and each.typed for each in _throws(first)),
        "has_corrected_dice": is_corrected,
        "version": version(move),
    }
    return {key: value for key, value in data.items() if value}


def has_corrected_dice(timeline: Timeline, move: Move) -> bool:
    """True if a public move has dice other than those that it was made with, or was put in later."""
    if not (throws := _throws(move.events[0])) or timeline.ancestry.is_plain(move.number):
        return False
    return move.slot != move.number or throws != _throws(decode(timeline.store.record_of(move.number)).events[0])


def _throws(ask: Event) -> list[Throw | Handful]:
    match ask:
        case rolls.RollMade() | rolls.GroupRolled():
            return [side.dice for side in ask.sides]
        case rolls.AspectInvoked():
            return [ask.dice] if ask.dice else []
        case rolls.DiceThrown():
            return list(ask.handfuls)
    return []


def version(move: Move) -> str:
    """Returns a text that changes whenever what the move asks for does."""
    return checksum(move.events[0].model_dump_json())[:8]


def correctable(seat: Seat, passages: Iterable[Json]) -> list[int]:
    asks = (each for each in passages if not each.get("is_correction"))
    return [each["move"] for each in asks if seat.may_correct(each.get("author"))]


def taken_back(timeline: Timeline, seq: int, since: int) -> list[Json]:
    """Returns who undid what kind of move after move `since`, each with the move that it follows in the story."""
    found = []
    for before, step in timeline.store.steps(max(0, seq - _STEPS_TOLD)):
        if step.kind == "undo" and step.head >= since and not timeline.ancestry.slot_of(before):
            text = who_took_back(timeline.store, before, step)
            found += [{"after": step.head, "text": text}] if text else []
    return found
