"""Whom the reader met before a recap starts, looked up only as far as a question needs."""

from dataclasses import replace
from functools import cached_property

from events.store.index import block_of
from events.types.base import CharacterId
from projections.memory.columns import MEETING
from projections.memory.index import Index
from projections.timeline.sessions import Stretch


class Meetings:
    def __init__(self, stretch: Stretch, first: int) -> None:
        self._before, self._is_empty = replace(stretch, first=1, until=first), first == 1

    @cached_property
    def _index(self) -> Index:
        return Index(self._before, MEETING)

    def has_met(self, npc: CharacterId) -> bool:
        """True if the NPC took part in a move before the first."""
        if self._is_empty:
            return False
        made = self._before.timeline.ancestry.slot_of(npc) or 1
        blocks = self._index.blocks[block_of(made) :]
        return any(npc in met for block in blocks for met in self._index.rows(block, MEETING))
