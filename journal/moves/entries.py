"""Places, items and threads, and the changes that any entry can go through."""

from collections.abc import Iterable

from events import limits
from events.errors import Illegal, Invalid, Refusal
from events.text import spelling
from events.types import cast, entries
from events.types.base import EntryId, Event
from events.types.rolls import PointsTransferred
from journal.moves.cast import (
    allowance_for,
    aspect_in,
    character,
    owned,
    owner_or_aspect,
    require_distinct,
    require_free_name,
    require_room_at,
)
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.syntax import values, wishes, writing
from journal.syntax.arguments import ENTRY, AnyEntry, Choice, Cursor, Fields, NewName, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import aspects_of, characters, entry_named, named
from journal.syntax.names import Names
from journal.syntax.options import CharacterOption, OneFlagOf
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.game.notebook import Entry
from projections.game.seats import BLANK, OWN_PC, PLAYERS
from projections.game.state import Table

section = Section("Things to remember")


@section.move(
    "place",
    entries.EntryMade,
    kind="place",
    name=NewName("NAME"),
    words=Words(),
    can_be_secret=True,
    seats=PLAYERS,
    help="Remember a place. The words are its first fact.",
    example="place Sallow Reach: The last landing before the weir.",
)
@section.move(
    "item",
    entries.EntryMade,
    kind="item",
    name=NewName("NAME"),
    holder=CharacterOption("--with", "Who holds it.", or_scene=True),
    words=Words(),
    can_be_secret=True,
    seats=PLAYERS,
    help="Remember an item, and who holds it.",
    example="item Brass Key --with wren: It is always warm.",
)
@section.move(
    "thread",
    entries.EntryMade,
    kind="thread",
    name=NewName("NAME"),
    words=Words(),
    can_be_secret=True,
    seats=PLAYERS,
    help="Remember a promise, debt, mystery or quest.",
    example="thread A pane for the Keeper: Due at new moon.",
)
def make(table: Table, ask: entries.EntryMade, chance: Chance) -> list[Event]:
    if sum(entry.is_present for entry in table.notebook) >= limits.ENTRIES:
        raise Invalid(
            f"A story holds at most {limits.ENTRIES:,} places, items, open threads and clocks.",
            "Make room with `retire NAME`.",
        )
    require_free_name(table, ask.name, character=False)
    if (ask.kind == "clock") != (ask.size > 0) or ask.filled > ask.size:
        raise Illegal("Only a clock has segments, and it cannot be fuller than it is large.")
    if ask.holder is not None:
        if ask.kind != "item":
            raise Illegal("Only an item has a holder.")
        character(table, ask.holder)
    return [ask]


@section.move(
    "about",
    entries.FactNoted,
    who=AnyEntry(),
    words=Words("TEXT", required=True),
    can_be_secret=True,
    seats=PLAYERS,
    example="about keeper: He has a daughter.",
)
def note_fact(table: Table, ask: entries.FactNoted, chance: Chance) -> list[Event]:
    """Add a fact to a character, place, item, thread or clock."""
    _entry(table, ask.who)
    return [ask]


class OpenThread(AnyEntry):
    usage, kind = "THREAD", "thread"

    def fits(self, entry: Entry) -> bool:
        return entry.status == "open"

    def find(self, reading: Reading, words: list[Word]) -> EntryId:
        threads = [each for each in reading.changeable() if each.can_be_resolved]
        if not named(threads, "").found(words):
            # The rule then says that it is not secret.
            threads = [each for each in reading.table.entries() if each.can_be_resolved]
        return entry_named(threads, words or reading.missing("The thread is"), "thread or clock")


@section.move(
    "resolve",
    entries.ThreadResolved,
    who=OpenThread(),
    words=Words(),
    can_be_secret=True,
    seats=PLAYERS,
    example="resolve pane: Delivered, a day late.",
)
def resolve(table: Table, ask: entries.ThreadResolved, chance: Chance) -> list[Event]:
    """Close a thread or a clock."""
    if not (thread := present(table, ask.who)).can_be_resolved:
        raise Illegal(f"{thread.name} is not a thread or a clock.")
    return [ask]


class PresentEntry(AnyEntry):
    def fits(self, entry: Entry) -> bool:
        return entry.is_present

    def find(self, reading: Reading, words: list[Word]) -> EntryId:
        if named(reading.changeable(), ENTRY).found(words):
            return entry_named(reading.changeable(), words, ENTRY, characters_first=True)
        return reading.only_who(words)


class Renaming(PresentEntry):
    """An entry, or an owner and one of its aspects, and the new name."""

    usage = "NAME [ASPECT] --to NEW"
    options = (Option("--to", "The new name.", "NEW", "title"),)

    def read(self, reading: Reading) -> Fields:
        if (to := reading.line.option("--to")) is None:
            raise reading.line.accepted().misuse("--to is missing.")
        if not to.quoted:
            words = [Word.of(word, colon=word.endswith(":")) for word in to.split()]
            reading.require_no_bare_secret(words)
            values.require_no_sentence(words)
        return {"name": values.name(to, "A name or aspect"), **self._renamed(reading, reading.take_all())}

    def write(self, ask: entries.EntryRenamed | cast.AspectRenamed, writer: Writer) -> Parts:
        if isinstance(ask, cast.AspectRenamed):
            old = [writer.holder(ask.who, before_name=True), writer.aspect(ask.aspect, ask.who)]
        else:
            old = [writer.entry(ask.who)]
        return [*old, "--to", writing.new_name(ask.name, colons=True)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        things = named((each for each in cursor.table.notebook if each.is_present and not cursor.words), "")
        return owner_or_aspect(cursor) + cursor.names(things)

    def samples(self, table: Table) -> Iterable[Sample]:
        return (Sample("NAME --to NEW", {**each.fields, "name": BLANK}, each.about) for each in super().samples(table))

    def _renamed(self, reading: Reading, words: list[Word]) -> Fields:
        among = named(reading.changeable(), ENTRY)
        is_entry = bool(among.found(words or reading.missing("A name is"))) and not words[0].means("scene")
        try:
            who, rest = reading.owner(words, known_after=True)
            if rest and not (reading.secret and is_entry):
                return {"type": cast.AspectRenamed, "who": who, "aspect": aspects_of(reading.table, who).one(rest)}
            if who is None:
                raise Invalid("A scene's title is changed with `amend M: TITLE`.", "`log` shows its move number.")
            if not is_entry:
                return {"who": who}
        except Refusal:
            if not is_entry:
                raise
        return {"who": self.find(reading, words)}


@section.move(
    "rename",
    entries.EntryRenamed,
    cast.AspectRenamed,
    who=Renaming(),
    can_be_secret=True,
    seats=OWN_PC,
    example="rename wren --to Captain Wren",
)
def rename(table: Table, ask: entries.EntryRenamed, chance: Chance) -> list[Event]:
    """Rename a character, an aspect, a place, an item or a thread.

    Earlier moves keep the old name. To mend a typing slip everywhere, `amend` the move that made it.
    """
    entry = _entry(table, ask.who)
    require_free_name(table, ask.name, character=entry.is_character, own=entry.id)
    return [ask.model_copy(update={"was": entry.name})]


@section.rule(cast.AspectRenamed)
def rename_aspect(table: Table, ask: cast.AspectRenamed, chance: Chance) -> list[Event]:
    aspects = owned(table, ask.who)
    was = aspect_in(aspects, ask.aspect)
    require_distinct(list((aspects | {ask.aspect: ask.name}).values()))
    return [ask.model_copy(update={"was": was})]


class Nickname(PresentEntry):
    """An entry, and a new nickname or, with --drop, one that it has."""

    usage = "WHO NAME [--drop]"
    options = (Option("--drop", "Take the nickname away."),)

    def read(self, reading: Reading) -> Fields:
        table, words, drop = reading.table, reading.take_all(), reading.line.has("--drop")
        is_character = bool(characters(table).found(words[:1]))
        names = characters(table) if is_character else named(filter(self.fits, table.entries()), ENTRY)
        who, rest = reading.before_new_name(words, names)
        if not drop and wishes.bare_secret(rest) is not None:
            raise wishes.Wish(is_name=True)
        name = values.title(rest, "A nickname") or reading.missing("The nickname is")
        if drop:
            had = {each: each for each in table.entry(who).aliases}
            name = Names(had, f"nickname of {table.name(who)}", "There is none.").one(rest)
        return {"who": who, "name": name, "drop": drop}

    def write(self, ask: entries.EntryAliased, writer: Writer) -> Parts:
        name = writing.new_name(ask.name, colons=True)
        return [writer.entry(ask.who, before_name=True), "/", name, "--drop" * ask.drop]

    def samples(self, table: Table) -> Iterable[Sample]:
        return (Sample("WHO NAME", {**each.fields, "name": BLANK}, each.about) for each in super().samples(table))


@section.move("alias", entries.EntryAliased, who=Nickname(), seats=OWN_PC, example="alias wren Ren")
def alias(table: Table, ask: entries.EntryAliased, chance: Chance) -> list[Event]:
    """Give someone or something a nickname.

    It names them in commands and in the story's words. The recap calls a character by their first.
    """
    entry = _entry(table, ask.who)
    if ask.drop:
        if ask.name not in entry.aliases:
            raise Illegal(f"{entry.name} has no such nickname.")
        return [ask]
    if spelling(ask.name) == spelling(entry.name):
        raise Illegal(f"{entry.name} is called that already.")
    # Giving it again changes nothing, so two copies that both gave it can be merged.
    for had in (each for each in entry.aliases if spelling(each) == spelling(ask.name)):
        return [ask.model_copy(update={"name": had})]
    if len(entry.aliases) >= limits.ALIASES:
        raise Invalid(f"An entry has at most {limits.ALIASES} nicknames.", "Drop one with `alias WHO NAME --drop`.")
    require_free_name(table, ask.name, character=entry.is_character, own=entry.id)
    for other in (each for each in characters(table).called(ask.name.split()) if each != entry.id):
        raise Illegal(f"{shown(ask.name)} already means {table.name(other)}.", "Choose another nickname.")
    return [ask]


@section.move(
    "retire",
    entries.EntryRetired,
    who=PresentEntry(),
    why=OneFlagOf(dead="They died.", away="They are away for now."),
    words=Words(),
    can_be_secret=True,
    seats=OWN_PC,
    example="retire osric --away: He stays on the far bank.",
)
def retire(table: Table, ask: entries.EntryRetired, chance: Chance) -> list[Event]:
    """Take someone or something out of the story. The name is free again."""
    leaving = present(table, ask.who)
    if ask.why != "retired" and not leaving.is_character:
        raise Illegal(f"{leaving.name} is not a character.", f"Leave out --{ask.why}.")
    if table.open_roll_of(ask.who):
        raise Illegal(f"{leaving.name} is in an open roll.", "Close it first with `outcome WHO`.")
    if not leaving.points:
        return [ask]
    return [ask, PointsTransferred(source=ask.who, target="session", points=leaving.points, reason="retire")]


class DepartedEntry(AnyEntry):
    usage = "WHO"

    def fits(self, entry: Entry) -> bool:
        return not entry.is_present

    def find(self, reading: Reading, words: list[Word]) -> EntryId:
        gone = list(filter(self.fits, reading.table.entries()))
        if (words or reading.missing("A character is"))[0].id is None:
            # Of several who had one name, the latest to have joined.
            gone = list({each.name: each for each in gone}.values())
        if not named(gone, "").found(words) and (here := characters(reading.table).found(words)):
            return here[0]
        people = [each for each in gone if each.is_character]
        return entry_named(people if named(people, "").found(words) else gone, words, "one who has left")


@section.move(
    "return",
    entries.EntryReturned,
    who=DepartedEntry(),
    words=Words(),
    seats=OWN_PC,
    example="return osric: He wades ashore.",
)
def bring_back(table: Table, ask: entries.EntryReturned, chance: Chance) -> list[Event]:
    """Bring back someone who left, with their aspects.

    A PC has the fate points that they left with in the same session, and otherwise a joiner's.
    """
    entry = _entry(table, ask.who)
    if entry.is_present:
        raise Illegal(f"{entry.name} has not left.")
    require_free_name(table, entry.name, character=entry.is_character)
    if entry.is_character:
        require_room_at(table)
    if entry.kind != "pc":
        return [ask]
    if entry.left_in != table.sessions[table.session.number]:
        return [ask, *allowance_for(table, entry.id)]
    kept = PointsTransferred(source="session", target=entry.id, points=entry.points, reason="return")
    return [ask, kept] if entry.points else [ask]


def _entry(table: Table, id: EntryId) -> Entry:
    if not table.has(id):
        raise Illegal("What it names is not in the story.")
    return table.entry(id)


def present(table: Table, id: EntryId) -> Entry:
    entry = _entry(table, id)
    if not entry.is_present:
        raise Illegal(f"{entry.name} is already {entry.status}.")
    return entry
