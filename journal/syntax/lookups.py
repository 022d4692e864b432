"""The names that a line can use, from the table that its seat can see."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from events import limits
from events.errors import Ambiguous, Illegal, Refusal
from events.store.codec import Move, ask_in, decode
from events.text import simplified, spelling
from events.types.base import AspectId, AspectOwner, CharacterId, EntryId
from events.types.corrections import Correction
from events.types.story import Whispered
from journal.syntax import values
from journal.syntax.lexer import Word, as_typed, shown
from journal.syntax.names import FILLER, Names, first_letters
from journal.syntax.values import MoveOrLast
from projections.table.notebook import Entry
from projections.table.seats import Seat
from projections.table.state import Table
from projections.text.secrecy.signs import IsSomeone
from projections.text.typos import close_to
from projections.text.words import SMALL_WORDS
from projections.timeline.timeline import Timeline
from projections.topics.dice import rolls_of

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
        # A staged scene may have the name of a place, and then its kind tells each apart.
        if any(each.kind == "scene" for each in among):
            yield from ((each.id, f"{each.kind} {each.name}") for each in among)

    nicknames = [(each.id, name) for each in among for name in each.aliases]
    return Names({each.id: each.name for each in among}, what, if_none, aliases, nicknames=nicknames)


def characters(table: Table) -> Names[CharacterId]:
    if "names" not in table.cast_cache:
        table.cast_cache["names"] = named(table.characters.values(), "character", "Add one with `pc NAME / ASPECT`.")
    known: Names[CharacterId] = table.cast_cache["names"]
    return known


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
                require_one_kind([each for each in among if each.id in hits])
                return scope.only(words, hits)
    return named(among, what, "There is none yet.").one(words)


def require_one_kind(meant: Sequence[Entry]) -> None:
    """Refuses a name that fits both a staged scene and something else, and says how to choose."""
    if len(meant) > 1 and any(each.kind == "scene" for each in meant) and len({each.kind for each in meant}) > 1:
        kinds = " or ".join(f"`{kind}`" for kind in dict.fromkeys(each.kind for each in meant))
        raise Ambiguous("That name fits a staged scene and something else.", f"Put {kinds} before it.")


def entry_at(table: Table, words: Sequence[Word], what: str, *, characters_first: bool = False) -> EntryId:
    """As `entry_named` among all the table's entries. Only a refusal, which may suggest any, looks at each."""
    with suppress(Refusal):
        likely = table.entries_mentioning(first_letters(words))
        return entry_named(likely, words, what, characters_first=characters_first)
    return entry_named(table.entries(), words, what, characters_first=characters_first)


def _is_character(entry: Entry) -> bool:
    return entry.is_character


def aspects_of(table: Table, who: AspectOwner) -> Names[AspectId]:
    owner = table.name(who) if isinstance(who, int) else f"the {who or 'scene'}"
    return Names(table.aspects_of(who), f"aspect of {owner}", _NO_ASPECTS)


def aspects_in_play(table: Table, who: CharacterId) -> Names[AspectId]:
    """Returns one aspect of each name: the character's own, else the opponent's, else the scene's."""
    roll = rolls_of(table).untold_of(who)
    sides = [side.who for side in roll.sides if side.who in table.characters] if roll else []
    nearest: dict[str, tuple[AspectId, str]] = {}
    for owner in (who, *sides, *table.aspect_owners()):
        for id, name in table.aspects_of(owner).items():
            nearest.setdefault(spelling(name), (id, name))
    return Names(dict(nearest.values()), "aspect in play", _NO_ASPECTS, by_id=table.aspects_in_play())


def means(table: Table, word: Word, *keywords: str) -> bool:
    """True if the word is one of those keywords, and no character has it in their name. `{#party}` is always one."""
    if word.braced:
        return word[0] == "#" and word[1:] in keywords
    if word.means(*(f"{{#{keyword}}}" for keyword in keywords)):
        return True
    return word.means(*keywords) and not characters(table).called([word])


def means_game(table: Table, word: Word) -> bool:
    """True for `game`, unless it fits a character's name."""
    word = word.without_colon()
    return means(table, word, "game") and (word.startswith(("#", "{#")) or not characters(table).found([word]))


def require_no_rival(table: Table, keyword: Word, meaning: str, way: str = "") -> None:
    """Refuses a keyword that is also part of a character's name. `way` is how to type it for its own meaning."""
    cast = characters(table)
    for who in [] if cast.whole([keyword]) else cast.matches([keyword]):
        words = (word for word in table.name(who).lower().split() if not word.startswith(keyword.lower()))
        handle = next((word for word in words if word not in FILLER and cast.matches([word]) == [who]), None)
        raise Ambiguous(
            f"{shown(keyword)} could be {meaning}, or {table.name(who)}.",
            f"Type `{way or f'{{#{keyword.lower()}}}'}` for the first, or `{handle or table.name(who)}` for the other.",
        )


def several(table: Table, words: Sequence[Word]) -> tuple[list[CharacterId], list[Word]]:
    """Returns the characters whom the first words name one after another, by whole words, and the words after."""
    cast, found, rest = characters(table), list[CharacterId](), list(words)
    while rest and not rest[0].means("/") and len(found) < limits.CHARACTERS:
        names = rest[1:] if found and rest[0].means("and", "&", ",", "+") else rest
        size, hits = cast.longest(names)
        called = cast.called(names[:size]) if size else []
        if len(hits) != 1 or hits[0] in found or (found and (hits != called or (names[0].quoted and names is rest))):
            break
        found, rest = [*found, *hits], list(names[size:])
    return found, rest


def readers(table: Table) -> Names[tuple[str | None, str]]:
    """Returns whom a whisper may name. Each key is the seat that would read it, if there is one, and the name."""
    people = (each for each in table.entries() if each.kind == "pc" and each.player)
    players = {spelling(each.player or ""): each.player or "" for each in people}
    names: dict[tuple[str | None, str], str] = {(pc.player, pc.name): pc.name for pc in table.pcs}
    names |= {(player, player): player for player in players.values()}
    names["gm", "gm"] = "gm"

    def aliases() -> Iterator[tuple[tuple[str | None, str], str]]:
        yield from (((pc.player, pc.name), name) for pc in table.pcs for name in pc.names[1:])
        yield from ((("gm", "gm"), name) for name in ("dm", *filter(None, [table.gm])))

    return Names(names, "PC or player", aliases=aliases)


def items(table: Table) -> Names[EntryId]:
    return named(table.notebook.where(is_an_item), "item")


def is_an_item(entry: Entry) -> bool:
    return entry.kind == "item" and entry.is_present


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


def move_meant(given: MoveOrLast, timeline: Timeline, seat: Seat) -> int:
    """Returns the move's number. `last` is the latest standing move that the seat may correct."""
    if given != "last":
        return given
    for record in timeline.store.branch(timeline.head):
        insertions = decode(record).all(Correction)[0].insertions if record.corrects else None
        made = [(each.move, each.author) for each in insertions] if insertions is not None else [(record.head, None)]
        for number, author in reversed(made):
            move = timeline.move(number) if seat.may_correct(author or record.author) else None
            if move and seat.may_correct(owner_of(move)):
                return number
    raise Illegal("This seat has no move that it could correct.", "Name a move by its number, which `log` shows.")


def owner_of(move: Move) -> str | None:
    """Returns the seat that may correct the move besides the GM. One that is now secret is not its author's."""
    ask = ask_in(move.events)
    if isinstance(ask, Whispered):
        return ask.sender
    return None if ask and ask.is_hidden else move.author


def is_someone_at(table: Table) -> IsSomeone:
    """Returns the test of whether a word is, or nearly is, a word of a character's name, a player's or the GM's."""

    def is_someone(typed: str) -> bool:
        people = [each for each in table.entries() if each.is_character]
        names = ["gm dm", table.gm or "", *(name for each in people for name in (*each.names, each.player or ""))]
        words, word = set(simplified(" ".join(names)).split()) - FILLER - SMALL_WORDS, simplified(typed)
        return (len(word) > 2 and any(each.startswith(word) for each in words)) or bool(close_to(word, words))

    return is_someone
