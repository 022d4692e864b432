"""What happened before a recap starts, looked up only as far as a question needs."""

from collections.abc import Sequence

from events.types import cast, secrets
from events.types.base import Ask, CharacterId, Event
from events.types.ids import entries_in
from events.types.pictures import PictureShown
from projections.memory.sieve import entry_id, forwards
from projections.recap.cast import Change
from projections.timeline.audience import seen
from projections.timeline.sessions import Stretch


class Past:
    def __init__(self, stretch: Stretch, first: int) -> None:
        self._timeline, self._viewer, self._first = stretch.timeline, stretch.viewer, first

    def has_met(self, npc: CharacterId) -> bool:
        """True if the NPC took part in a move before the first. Being made or changed is not taking part."""
        timeline = self._timeline
        if self._first == 1:
            return False
        start = timeline.position(self._first)
        for slot in forwards(timeline, [entry_id(npc)], npc):
            for move in timeline.in_slot(slot) if slot <= start[0] else ():
                events = seen(move, self._viewer).events
                if _takes_part(npc, events) and timeline.position(move.number) < start:
                    return True
        return False


def _takes_part(npc: CharacterId, events: Sequence[Event]) -> bool:
    first = events[0]
    if isinstance(first, secrets.SecretRevealed):
        return any(npc in entries_in(each) for each in events)
    is_making = isinstance(first, cast.CharacterJoined | Change | PictureShown)
    return isinstance(first, Ask) and not first.is_hidden and not is_making and npc in entries_in(first)
