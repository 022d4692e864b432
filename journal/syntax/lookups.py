"""The names that a line can use, from the table that its seat can see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from events.text import spelling
from events.types.base import AspectId, CharacterId, EntryId
from journal.syntax.lexer import Word
from journal.syntax.names import Names
from projections.game.notebook import Entry
from projections.game.state import Table

_NO_ASPECTS = "There are none yet; add one with `aspect`."


def named(entries: Iterable[Entry], what: str, if_none: str = "") -> Names[EntryId]:
    """By their names, else by their former names or, for a player's only PC, the player's."""
    among = list(entries)

    def aliases() -> Iterator[tuple[EntryId, str]]:
        played = Counter(spelling(each.player) for each in among if each.player)
        for each in among:
            yield from ((each.id, name) for name in each.formerly)
            if each.player and played[spelling(each.player)] == 1:
                yield each.id, each.player

    return Names({each.id: each.name for each in among}, what, if_none, aliases)


def characters(table: Table) -> Names[CharacterId]:
    return named(table.characters.values(), "character", "Add one with `pc NAME / ASPECT`.")


def entry_named(
    entries: Iterable[Entry], words: Sequence[Word], what: str, *, characters_first: bool = False
) -> EntryId:
    """Those that are present come before those that are not, and present names before former ones."""
    among = list(entries)
    present = [each for each in among if each.is_present]
    ranks = [[each for each in present if each.is_character]] if characters_first else []
    scopes = [named(rank, what) for rank in (*ranks, present, among)]
    for look in (Names.matches, Names.found):
        for scope in scopes:
            if hits := look(scope, words):
                return scope.only(words, hits)
    return named(among, what, "There is none yet.").one(words)


def aspects_of(table: Table, who: CharacterId | None) -> Names[AspectId]:
    owner = "the scene" if who is None else table.name(who)
    return Names(table.aspects_of(who), f"aspect of {owner}", _NO_ASPECTS)


def aspects_in_play(table: Table, who: CharacterId) -> Names[AspectId]:
    """One of each name: the character's own, else the opponent's, else the scene's."""
    roll = table.untold_roll_of(who)
    sides = [side.who for side in roll.sides if side.who in table.characters] if roll else []
    nearest: dict[str, tuple[AspectId, str]] = {}
    for owner in (who, *sides, None, *table.characters):
        for id, name in table.aspects_of(owner).items():
            nearest.setdefault(spelling(name), (id, name))
    return Names(dict(nearest.values()), "aspect in play", _NO_ASPECTS)
