"""Events to and from the JSON that a record holds."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from events.errors import StorageError
from events.store.record import Record
from events.types.base import Ask, Event
from events.types.catalog import EVENT_TYPES, GameEvent
from events.types.corrections import MoveAmended, MoveInserted, MovesEdited, MoveStruck

Wanted = TypeVar("Wanted", bound=Event)
CorrectionEvent = Annotated[MoveAmended | MoveStruck | MoveInserted | MovesEdited, Field(discriminator="type")]
_STORED_TYPES = frozenset((*EVENT_TYPES, MoveAmended, MoveStruck, MoveInserted, MovesEdited))


class Move(NamedTuple):
    number: int
    events: Sequence[Event]
    author: str | None = None
    # Where it stands in the story: its own number or, if it was inserted, that of the typed move before it.
    slot: int = 0

    def all(self, wanted: type[Wanted]) -> list[Wanted]:
        return [event for event in self.events if isinstance(event, wanted)]


def ask_in(events: Sequence[Event] | None) -> Ask | None:
    """Returns a move's ask, or None for a correction or a struck move."""
    return events[0] if events and isinstance(events[0], Ask) else None


@cache
def _adapter(*, correction: bool) -> TypeAdapter[Any]:
    # Two adapters, so that only a journal with a recent correction pays for building the second.
    if correction:
        return TypeAdapter(tuple[CorrectionEvent])
    return TypeAdapter(Annotated[tuple[GameEvent, ...], Field(min_length=1)])


def canonical(data: object) -> str:
    """Returns the data as JSON in one fixed form, so that a checksum survives an export that was reformatted."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def encode(events: Sequence[Event]) -> str:
    """Returns the events as a record holds them. It refuses any that would not read back as themselves."""
    dumped = [event.model_dump(mode="json", warnings=False) for event in events]
    if not events or not all(map(_reads_back, events, dumped)):
        raise StorageError(
            "That move could not be read again once it was stored, which is a fault in fatelog.", "Try it another way."
        )
    return canonical(dumped)


def _reads_back(event: Event, dumped: object) -> bool:
    # By the event's own class, since building the adapter for every class would slow each move down.
    kind = type(event)
    try:
        return kind in _STORED_TYPES and kind.model_validate_json(canonical(dumped), strict=True) == event
    except ValidationError:
        return False


def decode(record: Record) -> Move:
    try:
        validator = _adapter(correction=record.corrects is not None).validator
        return Move(record.head, validator.validate_json(record.events, strict=True), record.author, record.head)
    except ValidationError:
        # The error would quote the events, which may be secret.
        raise record.damaged("it holds an event that this fatelog cannot read") from None


def schema() -> dict[str, Any]:
    described = TypeAdapter(GameEvent | CorrectionEvent).json_schema(mode="serialization")
    for model in described["$defs"].values():
        if "type" in model["properties"]:
            model["required"] = ["type", *model.get("required", [])]
    return {"$schema": GenerateJsonSchema.schema_dialect, **described}


def dealt_in(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.is_dealt]
