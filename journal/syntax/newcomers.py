"""`@Name`: an NPC who joins in the middle of a roll or a line."""

import re
from collections.abc import Sequence

from events.errors import Ambiguous
from events.types.base import CharacterId
from journal.syntax import values
from journal.syntax.lexer import Word, as_typed, shown
from journal.syntax.lookups import aspects_of, characters
from projections.game.state import Table


class KnownWithAspect(Ambiguous):
    """The line reads as well without its @."""


def is_called_in(table: Table, words: Sequence[Word]) -> bool:
    """Whether the words begin with an @ that is not part of someone's name."""
    return bool(words) and words[0].startswith("@") and not characters(table).matches(words[:1])


def called_in(table: Table, words: Sequence[Word]) -> CharacterId | str:
    """Whoever has those whole words in their name already, or else the new NPC's name."""
    text = as_typed(words).removeprefix("@").strip()
    grouped = re.fullmatch('["“]([^"“”]*)["”]', text)
    name = values.name(grouped[1] if grouped else text)
    parts, cast = [Word(part) for part in name.split()], characters(table)
    if known := cast.called(parts):
        return cast.only(parts, known)
    for size in range(1, len(parts)):
        for who in cast.called(parts[:size]):
            own = aspects_of(table, who)
            if all(own.matches([part]) for part in parts[size:]):
                raise KnownWithAspect(
                    f"{shown(name)} could be a new NPC, or {table.name(who)} with an aspect.",
                    "Leave out the @, or add the NPC first with `npc NAME`.",
                )
    return name
