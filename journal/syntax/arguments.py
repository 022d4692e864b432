"""The types of a move's arguments. Each can read, write, complete, sample and describe itself as a form.

This file has their base, and the types that stand in place. `options.py` has those that follow an option.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar

from events.text import simplified
from events.types.base import Ask, CharacterId, EntryId, RollId
from events.types.cards import Card
from events.types.formatting import Formatting, WordsOnly
from journal.syntax import formatting, values, writing
from journal.syntax.command import WORDS, Option
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters, entry_at, named
from journal.syntax.names import Names
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.seats import BLANK
from projections.table.secrets import NO_SECRETS, Secrets
from projections.table.state import Table

Key = TypeVar("Key")
Fields = dict[str, Any]  # of an ask; `type` is the ask's class, where a move has several
Parts = Sequence[str | None]  # of a written line; None is left out
ENTRY = "character, place, item, thread or clock"


class Offer(NamedTuple):
    """A move that could be made now."""

    command: str
    line: str  # with capitals for what must be filled in
    who: CharacterId | None = None
    roll: RollId | None = None
    card: Card | None = None
    on: str | None = None  # the Problem that a card goes on, the aspect of a free invoke, or what else tells it apart
    free: bool = False


class Sample(NamedTuple):
    """One way to give an argument. It is offered if the rules accept an ask with those fields."""

    text: str = ""
    fields: Mapping[str, Any] = {}
    about: Mapping[str, Any] = {}  # the offer's other attributes


class Choice(NamedTuple):
    """A completion."""

    word: str  # outside the story's words, always one word, since a shell would split a name
    about: str = ""
    in_story: bool = False


class Cursor(NamedTuple):
    """Where Tab was pressed."""

    table: Table
    words: list[Word]  # of this argument, before the one being typed
    start: str  # the one being typed
    offers: Callable[[], list[Offer]] = list  # of this move
    secrets: Secrets = NO_SECRETS

    def names(self, names: Names[Key], among: Container[Key] | None = None, *, longest: bool = False) -> list[Choice]:
        wanted = (key for key in names.names if among is None or key in among)
        handles = ((names.handle(key, self.start, longest=longest), names.names[key]) for key in wanted)
        return [Choice(handle, name) for handle, name in handles if handle]

    def keywords(self, *words: str) -> list[Choice]:
        return [Choice(word) for word in dict.fromkeys(words) if simplified(word).startswith(simplified(self.start))]


class Argument(ABC):
    """Part of a move's line. It fills the ask's field that the declaration names it by, or several."""

    # The declaration sets these two.
    field: str
    is_last = True  # no other stands in place after it

    usage: str
    label: str  # of its control in a form
    is_required = True
    is_fate = False
    in_place = True  # it is known by where it stands, not by an option or a colon
    options: tuple[Option, ...] = ()

    @abstractmethod
    def read(self, reading: Reading) -> Fields:
        """Returns its fields. One that stands in place takes its words from `reading.left`."""

    @abstractmethod
    def write(self, ask: Any, writer: Writer) -> Parts: ...

    def choices(self, cursor: Cursor) -> list[Choice]:
        return []

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample()]

    @abstractmethod
    def controls(self) -> Sequence[Control]:
        """Returns what a form needs to ask for it."""

    def filled(self, given: Values, reading: Reading) -> Fields:
        """Returns its fields, from its controls' checked values. By default each fills the field of its name."""
        return {name: value for name, value in given.items() if value is not None}

    def values(self, ask: Any) -> Values:
        """Returns its controls' values for that ask, to correct it."""
        return {each.name: getattr(ask, each.name) for each in self.controls()}

    def for_fate(self) -> Self:
        """Keeps its controls off the forms of a table that plays the light rules."""
        self.is_fate = True
        return self

    def labelled(self, label: str) -> Self:
        self.label = label
        return self


def worded(kind: type[Ask], words: str, formatted: Formatting | None) -> Fields:
    """Returns the fields for an ask's words. Only a passage keeps their formatting."""
    return {"words": words} | ({"formatting": formatted} if issubclass(kind, WordsOnly) else {})


class Words(Argument):
    """The story's words, after a colon."""

    label, in_place, options = "What happens", False, (WORDS,)

    def __init__(self, metavar: str = "WORDS", *, required: bool = False) -> None:
        self.usage, self.is_required = f": {metavar}" if required else f"[: {metavar}]", required

    def read(self, reading: Reading) -> Fields:
        given, earlier = reading.line.story, reading.earlier
        words = values.story_words(given) if given is not None else earlier.story if earlier else ""
        words = words or (reading.missing("The words are") if self.is_required else "")
        return worded(reading.kinds[0], words, reading.line.formatting or formatting.carried(earlier, words))

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [ask.words and f": {writing.story(ask, writer.table)}"]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(self.usage if self.is_required else "")]

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "words", self.label, self.is_required)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        words = given[self.field] or ""
        return worded(reading.kinds[0], words, formatting.carried(reading.earlier, words))


class Prose(Words):
    """The story's words, as all the rest of the line."""

    def __init__(self, metavar: str = "WORDS") -> None:
        self.usage, self.label = metavar, "Words"

    def write(self, ask: Any, writer: Writer) -> Parts:
        words = writing.story(ask, writer.table)
        return [f": {words}" if words[0] in ":-" else words]


class Title(Argument):
    """A new name or title, as all of the arguments. One that a retyped move had is kept unless it is typed again."""

    def __init__(self, metavar: str = "TITLE", *, required: bool = True, if_missing: str = "") -> None:
        """`if_missing` is a further hint for a line that lacks it."""
        self._if_missing, self.label = if_missing, metavar.capitalize()
        self.usage, self.is_required = metavar if required else f"[{metavar}]", required

    def read(self, reading: Reading) -> Fields:
        self.check(reading)
        title = values.title(reading.take_all(), f"A {self.usage.strip('[]').lower()}") or reading.kept(self.field)
        if title is None and self.is_required:
            reading.missing(f"The {self.usage.lower()} is", self._if_missing)
        return {self.field: title}

    def check(self, reading: Reading) -> None:
        """Refuses words that were likelier meant as something else."""
        reading.require_no_bare_secret(reading.left)

    def write(self, ask: Any, writer: Writer) -> Parts:
        title = getattr(ask, self.field)
        return [title and writing.new_name(title, colons=ask.text_field != "words")]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(self.usage, {self.field: BLANK})]

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "name", self.label, self.is_required)]


class NewName(Title):
    """The name of something new. Unlike a scene's title, it holds no arrow."""

    def check(self, reading: Reading) -> None:
        reading.require_plain_name(reading.left)


class Character(Argument):
    """A character who is present."""

    usage, label = "WHO", "Who"

    def read(self, reading: Reading) -> Fields:
        if self.is_last:
            return {self.field: reading.only_who(reading.take_all())}
        who, reading.left = reading.owner(reading.left, known_after=False)
        return {self.field: who or reading.missing("A character is")}

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [writer.entry(getattr(ask, self.field)), None if self.is_last else "/"]

    def choices(self, cursor: Cursor) -> list[Choice]:
        if cursor.words:
            return []
        return cursor.names(characters(cursor.table), {offer.who or 0 for offer in cursor.offers()} or None)

    def samples(self, table: Table) -> Iterable[Sample]:
        cast = characters(table)
        return (Sample(cast.handle(who) or "", {self.field: who}, {"who": who}) for who in sampled(table))

    def controls(self) -> Sequence[Control]:
        return [character_control(self.field, self.label, offered=True)]


class AnyEntry(Argument):
    """Any entry, as all of the arguments."""

    usage, label = "NAME", "Who or what"
    # For a form, as in `Control`.
    among: tuple[str, ...] = ()
    present: bool | None = None

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "entry", self.label, True, among=self.among, present=self.present, offered=True)]

    def fits(self, entry: Entry) -> bool:
        """True if the entry is worth offering."""
        return entry.kind in (self.among or [entry.kind]) and self.present in (None, entry.is_present)

    def find(self, reading: Reading, words: list[Word]) -> EntryId:
        return entry_at(reading.table, words or reading.missing("The name is"), ENTRY)

    def read(self, reading: Reading) -> Fields:
        return {self.field: self.find(reading, reading.take_all())}

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [writer.entry(getattr(ask, self.field))]

    def choices(self, cursor: Cursor) -> list[Choice]:
        return [] if cursor.words else cursor.names(named(filter(self.fits, cursor.table.entries()), ""))

    def samples(self, table: Table) -> Iterable[Sample]:
        """Returns the PCs and the NPCs who are present, and one of the other entries to stand for them all."""
        near = [*map(table.entry, sampled(table)), *table.notebook.where(_is_a_pc)]
        people = [entry.id for entry in near if self.fits(entry)]
        other = islice((entry.id for entry in table.notebook.where(self.fits) if entry.id not in people), 1)
        return [Sample(self.usage, {self.field: id}, {"who": id} if id in people else {}) for id in (*people, *other)]


def _is_a_pc(entry: Entry) -> bool:
    return entry.kind == "pc"
