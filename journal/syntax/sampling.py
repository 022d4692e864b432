"""Whom a move is tried for, to find the offers. That must not take longer as the cast grows."""

from collections.abc import Iterable
from itertools import islice

from events.types.base import AspectId, CharacterId
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.topics.cast import free_invokes_on
from projections.topics.dice import rolls_of
from projections.topics.sheets import conflict_of

_MOST_SAMPLED = 24


def sampled(table: Table) -> list[CharacterId]:
    """Returns the characters for whom each move is tried, to make the offers."""
    if len(table.characters) <= _MOST_SAMPLED:
        return list(table.characters)
    wanted = {*(pc.id for pc in table.pcs), *_rolling(table), *_representative(table)}
    return list(filter(wanted.__contains__, table.characters))


def represented_by(table: Table, who: CharacterId, among: Iterable[Entry]) -> list[CharacterId]:
    """Returns those whom an offer to that character is for. In a large cast, one idle NPC represents them all."""
    if who not in _representative(table):
        return [who]
    rolling = _rolling(table)
    return [each.id for each in among if each.npc and each.id in table.characters and each.id not in rolling]


def _representative(table: Table) -> list[CharacterId]:
    if len(table.characters) <= _MOST_SAMPLED:
        return []
    rolling = _rolling(table)
    idle = (each for each in reversed(table.characters.values()) if each.npc and each.id not in rolling)
    # One with as many aspects or counters as anyone may have would be refused more.
    return [each.id for each in sorted(islice(idle, 5), key=lambda each: len(each.aspects) + len(each.traits))[:1]]


def _rolling(table: Table) -> set[CharacterId]:
    kept = rolls_of(table).kept.values()
    rolling = {who for roll in kept for side in roll.sides for who in (side.who, *side.helpers)}
    return rolling.union(conflict_of(table).out)


def some_aspects(table: Table) -> list[AspectId]:
    """Returns an aspect that is in play, if there is any. Fate pays for each only once in a roll, so it gets a few."""
    every = (id for who in table.aspect_owners() for id in table.aspects_of(who))
    lasting = (id for id in every if not free_invokes_on(table, id).is_boost)
    return list(islice(lasting, 5 if table.rule_set.is_fate else 1))
