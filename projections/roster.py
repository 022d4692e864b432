"""Today's name for everyone in a stretch, including those who have since retired."""

from events.base import CharacterId
from events.cast import CharacterJoined, CharacterRenamed
from events.rolls import Holder
from projections.audience import Frame
from projections.table.state import Table


class Roster:
    def __init__(self, today: Table) -> None:
        self._today = today.characters
        self._last_seen: dict[CharacterId, str] = {}

    def add(self, frame: Frame) -> None:
        if not self._last_seen:
            self._last_seen = {who: each.name for who, each in frame.table.characters.items()}
        if isinstance(event := frame.event, CharacterJoined | CharacterRenamed):
            self._last_seen[event.who] = event.name

    def name(self, holder: Holder) -> str:
        if isinstance(holder, str):
            return holder
        return self._today[holder].name if holder in self._today else self._last_seen[holder]
