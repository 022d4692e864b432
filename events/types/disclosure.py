"""What a reveal shows, in parts, so that two versions of it can be compared."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from events.types import cast, entries, story
from events.types.base import EntryId, Event


class Disclosure(NamedTuple):
    """One thing that the table learns: the `name` of entry 4 is Zed."""

    who: EntryId | None
    what: str
    text: str


def disclosures(events: Iterable[Event]) -> frozenset[Disclosure]:
    """Returns what those events tell: a reveal's consequences, or the ask that a secret holds."""
    return frozenset(each for event in events for each in _parts(event))


def _parts(event: Event) -> Iterator[Disclosure]:
    match event:
        case cast.CharacterJoined(who=who):
            yield from (Disclosure(who, "kind", "npc"), Disclosure(who, "name", event.name))
            yield from (Disclosure(who, "aspect", aspect.name) for aspect in event.aspects)
        case cast.AspectAdded(who=who):
            yield from (Disclosure(who, "aspect", aspect.name) for aspect in event.aspects)
        case entries.EntryMade(who=who):
            yield from (Disclosure(who, "kind", event.kind), Disclosure(who, "name", event.name))
            yield from [Disclosure(who, "words", event.words)] if event.words else []
            yield from [Disclosure(who, "holder", str(event.holder))] if event.holder else []
        case entries.ItemGiven():
            yield Disclosure(event.item, "holder", str(event.target))
        case entries.FactNoted():
            yield Disclosure(event.who, "words", event.words)
        case story.StoryTold() | story.NoteMade():
            yield Disclosure(None, "words", event.words)
        case _:
            yield Disclosure(None, "event", event.model_dump_json())
