"""New names and nicknames."""

from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Illegal, Invalid, Refusal
from events.text import spelling
from events.types import cast, entries
from events.types.base import Event
from journal.moves.aspects import OWNERS, owner_or_aspect
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.entries import PresentEntry, known_entry
from journal.moves.requirements import aspect_in, owned, require_distinct, require_free_name
from journal.syntax import values, wishes, writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import ENTRY, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import aspects_of, characters, named
from journal.syntax.names import RESERVED, Names
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import OWN_PC
from projections.table.seats import BLANK
from projections.table.state import Table

section = Section(Activity.TRACKING)


class Renaming(PresentEntry):
    """An entry, or an owner and one of its aspects, and the new name."""

    usage = "NAME [ASPECT] --to NEW"
    options = (Option("--to", "The new name.", "NEW", "title"),)

    def read(self, reading: Reading) -> Fields:
        if (to := reading.line.option("--to")) is None:
            raise reading.line.accepted().misuse("--to is missing.")
        if not to.quoted and to.lower() not in RESERVED:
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

    def controls(self) -> Sequence[Control]:
        return [
            super().controls()[0]._replace(choices=OWNERS, for_gm=["scene", "game"]),
            Control("aspect", "aspect", "Only this aspect", of="who"),
            Control("name", "name", "New name", True),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        who = None if given["who"] == "scene" else given["who"]
        if given["aspect"]:
            return {**given, "type": cast.AspectRenamed, "who": who}
        if not isinstance(who, int):
            raise Invalid(f"Choose one of the {who or 'scene'}'s aspects. Its title is changed by correcting its move.")
        return {"who": who, "name": given["name"]}

    def values(self, ask: entries.EntryRenamed | cast.AspectRenamed) -> Values:
        return {"who": ask.who or "scene", "aspect": getattr(ask, "aspect", None), "name": ask.name}

    def _renamed(self, reading: Reading, words: list[Word]) -> Fields:
        among = named(reading.changeable(words), ENTRY)
        is_entry = bool(among.found(words or reading.missing("A name is"))) and not words[0].means("scene")
        try:
            who, rest = reading.aspect_owner(words, known_after=True)
            if rest and not (reading.secret and is_entry):
                return {"type": cast.AspectRenamed, "who": who, "aspect": aspects_of(reading.table, who).one(rest)}
            if who is None:
                raise Invalid("A scene's title is changed with `amend M: TITLE`.", "`log` shows its move number.")
            if who == "game":
                raise Invalid("The game's title is changed with `amend 1: TITLE`.")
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
    label="Rename",
    seats=OWN_PC,
    example="rename wren --to Captain Wren",
)
def rename(table: Table, ask: entries.EntryRenamed, chance: Chance) -> list[Event]:
    """Rename a character, an aspect, a place, an item or a thread.

    Earlier moves keep the old name. To mend a typing slip everywhere, `amend` the move that made it.
    """
    entry = known_entry(table, ask.who)
    require_free_name(table, ask.name, character=entry.is_character, own=entry.id, scene=entry.kind == "scene")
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
        if not drop and wishes.bare_label(rest):
            raise wishes.Wish(is_name=True)
        name = values.title(rest, "A nickname") or reading.missing("The nickname is")
        if drop:
            had = {each: each for each in table.entry(who).aliases}
            name = Names(had, f"nickname of {table.name(who)}", "There is none.").one(rest)
        return {"who": who, "name": name, "drop": drop}

    def write(self, ask: entries.EntryAliased, writer: Writer) -> Parts:
        name = writing.new_name(ask.name, colons=True)
        return [writer.entry(ask.who, before_name=True), "/", name, "--drop" if ask.drop else ""]

    def samples(self, table: Table) -> Iterable[Sample]:
        return (Sample("WHO NAME", {**each.fields, "name": BLANK}, each.about) for each in super().samples(table))

    def controls(self) -> Sequence[Control]:
        drop = Control("drop", "flag", self.options[0].help)
        return [*super().controls(), Control("name", "name", "Nickname", True), drop]


@section.move("alias", entries.EntryAliased, who=Nickname(), label="Nickname", seats=OWN_PC, example="alias wren Ren")
def alias(table: Table, ask: entries.EntryAliased, chance: Chance) -> list[Event]:
    """Give someone or something a nickname.

    It names them in commands and in the story's words. The recap calls a character by their first.
    """
    entry = known_entry(table, ask.who)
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
