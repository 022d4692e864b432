"""The topics' files, and the events that each declares: its classes that have a `type`."""

from types import ModuleType

from events.types import cast, dilemma, entries, oracle, pictures, rolls, sheets, story, tallies
from events.types.base import Event


def events_in(*files: ModuleType) -> tuple[type[Event], ...]:
    return tuple(
        kind
        for file in files
        for kind in vars(file).values()
        if isinstance(kind, type) and issubclass(kind, Event) and "type" in kind.model_fields
    )


TOPIC_EVENTS = events_in(story, cast, entries, tallies, pictures, rolls, sheets, oracle, dilemma)
