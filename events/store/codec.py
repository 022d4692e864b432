"""Events to and from the JSON that a record holds."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from events.store.record import Record
from events.types.base import Ask, Event
from events.types.catalog import GameEvent
from events.types.corrections import MoveAmended, MoveInserted, MovesEdited, MoveStruck

Wanted = TypeVar("Wanted", bound=Event)
CorrectionEvent = Annotated[MoveAmended | MoveStruck | MoveInserted | MovesEdited, Field(discriminator="type")]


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
    return canonical([event.model_dump(mode="json") for event in events])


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
