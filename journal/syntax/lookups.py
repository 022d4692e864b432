"""The names that a line can use, from the table that its seat can see."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from events.errors import Ambiguous
from events.text import spelling
from events.types.base import AspectId, CharacterId, EntryId
from journal.syntax import values
from journal.syntax.lexer import Word, as_typed, shown
from journal.syntax.names import Names
from projections.game.notebook import Entry
from projections.game.state import Table

EVERYONE = ("everyone", "all")
_NO_ASPECTS = "There are none yet; add one with `aspect`."


def named(entries: Iterable[Entry], what: str, if_none: str = "") -> Names[EntryId]:
    """Returns the entries' names. Former names, and a player's name for their only PC, are aliases."""
    among = list(entries)

    def aliases() -> Iterator[tuple[EntryId, str]]:
        played = Counter(spelling(each.player) for each in among if each.player)
        for each in among:
            yield from ((each.id, name) for name in each.names[1:])
            if each.player and played[spelling(each.player)] == 1:
                yield each.id, each.player

    nicknames = [(each.id, name) for each in among for name in each.aliases]
    return Names({each.id: each.name for each in among}, what, if_none, aliases, nicknames=nicknames)


def characters(table: Table) -> Names[CharacterId]:
    return named(table.characters.values(), "character", "Add one with `pc NAME / ASPECT`.")


def entry_named(
    entries: Iterable[Entry], words: Sequence[Word], what: str, *, characters_first: bool = False
) -> EntryId:
    """Returns the entry that the words name. Present entries are tried first, and present names before former ones."""
    among = list(entries)
    people = named(filter(_is_character, among), what)
    if people.called(words) and not named(among, what).whole(words):
        # A thread or clock such as "Find the keeper's boy" only mentions the keeper.
        among = [each for each in among if not each.can_be_resolved]
    present = [each for each in among if each.is_present]
    ranks = [list(filter(_is_character, present))] if characters_first else []
    scopes = [named(rank, what) for rank in (*ranks, present, among)]
    for look in (Names.matches, Names.found):
        for scope in scopes:
            if hits := look(scope, words):
                return scope.only(words, hits)
    return named(among, what, "There is none yet.").one(words)


def _is_character(entry: Entry) -> bool:
    return entry.is_character


def aspects_of(table: Table, who: CharacterId | None) -> Names[AspectId]:
    owner = "the scene" if who is None else table.name(who)
    return Names(table.aspects_of(who), f"aspect of {owner}", _NO_ASPECTS)


def aspects_in_play(table: Table, who: CharacterId) -> Names[AspectId]:
    """Returns one aspect of each name: the character's own, else the opponent's, else the scene's."""
    roll = table.untold_roll_of(who)
    sides = [side.who for side in roll.sides if side.who in table.characters] if roll else []
    nearest: dict[str, tuple[AspectId, str]] = {}
    for owner in (who, *sides, None, *table.characters):
        for id, name in table.aspects_of(owner).items():
            nearest.setdefault(spelling(name), (id, name))
    return Names(dict(nearest.values()), "aspect in play", _NO_ASPECTS, by_id=table.aspects_in_play())


def means(table: Table, word: Word, *keywords: str) -> bool:
    """True if the word is one of those keywords, and no character has it in their name. `{#party}` is always one."""
    if word.braced:
        return word[0] == "#" and word[1:] in keywords
    return word.means(*keywords) and not characters(table).called([word])


def items(table: Table) -> Names[EntryId]:
    return named((each for each in table.notebook if each.kind == "item" and each.is_present), "item")


class KnownWithAspect(Ambiguous):
    """The line reads as well without its @."""


def is_newcomer(table: Table, words: Sequence[Word]) -> bool:
    """True if the words begin with an @ that is not part of someone's name."""
    if not words or words[0].braced:
        return bool(words) and words[0].is_newcomer
    return words[0].startswith("@") and not characters(table).matches(words[:1])


def newcomer_in(table: Table, words: Sequence[Word]) -> CharacterId | str:
    """Returns whoever has those whole words in their name already, or else the new NPC's name."""
    if words[0].braced:
        return values.name(as_typed(words)[1:])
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
