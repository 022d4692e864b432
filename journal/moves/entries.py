"""Places, items and threads, and the changes that any entry can go through."""

from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Illegal, Invalid
from events.store.codec import ask_in
from events.types import entries
from events.types.base import EntryId, Event
from events.types.rolls import PointsTransferred
from events.types.secrets import SecretResolved
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.points import allowance_for
from journal.moves.requirements import character, require_free_name, require_room_at
from journal.syntax import values
from journal.syntax.activities import Activity
from journal.syntax.arguments import ENTRY, AnyEntry, Fields, NewName, Parts, Sample, Words
from journal.syntax.controls import MOVE, Control, Values
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import characters, entry_named, named
from journal.syntax.options import CharacterOption, OneFlagOf
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.notebook import Entry, is_present
from projections.table.permissions import OWN_PC, PLAYERS
from projections.table.secrets import is_character, secrets_of
from projections.table.state import Table
from projections.topics.dice import rolls_of

section = Section(Activity.TRACKING)


@section.move(
    "place",
    entries.EntryMade,
    kind="place",
    name=NewName("NAME"),
    words=Words().labelled("What is known"),
    can_be_secret=True,
    label="New place",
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
    words=Words().labelled("What is known"),
    can_be_secret=True,
    label="New item",
    seats=PLAYERS,
    help="Remember an item, and who holds it.",
    example="item Brass Key --with wren: It is always warm.",
)
@section.move(
    "thread",
    entries.EntryMade,
    kind="thread",
    name=NewName("NAME"),
    words=Words().labelled("What is known"),
    can_be_secret=True,
    label="New thread",
    seats=PLAYERS,
    help="Remember a promise, debt, mystery or quest.",
    example="thread A pane for the Keeper: Due at new moon.",
)
def make(table: Table, ask: entries.EntryMade, chance: Chance) -> list[Event]:
    if len(table.notebook.where(is_present)) >= limits.ENTRIES:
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
        # A secret item may have been given to someone who has left by the time that it is revealed.
        if not (secrets_of(table).ask_that_makes(ask.who) and is_character(table, ask.holder)):
            character(table, ask.holder)
    return [ask]


@section.move(
    "about",
    entries.FactNoted,
    who=AnyEntry(),
    words=Words("TEXT", required=True).labelled("The fact"),
    can_be_secret=True,
    label="Add a fact",
    seats=PLAYERS,
    example="about keeper: He has a daughter.",
)
def note_fact(table: Table, ask: entries.FactNoted, chance: Chance) -> list[Event]:
    """Add a fact to a character, place, item, thread or clock."""
    known_entry(table, ask.who)
    return [ask]


class OpenThread(AnyEntry):
    usage, label, among, present = "THREAD|M", "Thread or clock", ("thread", "clock"), True

    def read(self, reading: Reading) -> Fields:
        """A number is a move's, unless it fits a thread's name and has no #."""
        words, threads = reading.left, named(reading.table.notebook.where(self.fits), "")
        if len(words) != 1 or words[0].quoted or not words[0].lstrip("#").isdecimal() or threads.found(words):
            return super().read(reading)
        return self.filled({"move": values.move_number(reading.take_all()[0])}, reading)

    def controls(self) -> Sequence[Control]:
        return [MOVE._replace(kind="move", required=False), super().controls()[0]._replace(when=("move", [None]))]

    def filled(self, given: Values, reading: Reading) -> Fields:
        if given["move"] is None:
            return {self.field: given[self.field]}
        if not reading.seat.keeps_secrets:
            raise reading.seat.refusal("resolve a move", "the GM")
        assert reading.timeline
        ask = ask_in(reading.timeline.standing(given["move"]).events)
        if ask is None or not ask.is_hidden or isinstance(ask, SecretResolved):
            raise Illegal(f"Move {given['move']} is no note or secret.", "A thread or a clock is resolved by its name.")
        return {"type": SecretResolved, "secret": given["move"]}

    def values(self, ask: entries.ThreadResolved | SecretResolved) -> Values:
        return {"move": ask.secret} if isinstance(ask, SecretResolved) else {self.field: ask.who}

    def write(self, ask: entries.ThreadResolved | SecretResolved, writer: Writer) -> Parts:
        return [f"#{ask.secret}"] if isinstance(ask, SecretResolved) else super().write(ask, writer)

    def samples(self, table: Table) -> Iterable[Sample]:
        return (Sample("THREAD", fields, about) for _, fields, about in super().samples(table))

    def find(self, reading: Reading, words: list[Word]) -> EntryId:
        words = words or reading.missing("The thread is")
        own = named(filter(self.fits, reading.changeable()), "open thread or clock")
        every = named(filter(self.fits, reading.table.entries()), "open thread or clock", "There is none.")
        closed = named((each for each in reading.table.entries() if each.can_be_resolved), "")
        if not every.found(words) and closed.found(words):
            raise Illegal(f"{shown(' '.join(words))} fits only what is already resolved or retired.")
        # If it is one that is not secret, the rule says so.
        return (own if own.found(words) else every).one(words)


@section.move(
    "resolve",
    entries.ThreadResolved,
    SecretResolved,
    who=OpenThread(),
    words=Words(),
    can_be_secret=True,
    label="Resolve",
    seats=PLAYERS,
    example="resolve pane: Delivered, a day late.",
)
def resolve(table: Table, ask: entries.ThreadResolved, chance: Chance) -> list[Event]:
    """Close a thread or a clock, or mark a note or a secret as done.

    Only the GM may give a move's number, or see that it was done. It then leaves `prep`.
    """
    if not (thread := present(table, ask.who)).can_be_resolved:
        raise Illegal(f"{thread.name} is not a thread or a clock.")
    return [ask]


@section.rule(SecretResolved)
def resolve_secret(table: Table, ask: SecretResolved, chance: Chance) -> list[Event]:
    if ask.secret in secrets_of(table).done:
        raise Illegal(f"Move {ask.secret} is done with already.")
    return [ask]


class PresentEntry(AnyEntry):
    present = True

    def find(self, reading: Reading, words: list[Word]) -> EntryId:
        likely = reading.changeable(words)
        if named(likely, ENTRY).found(words):
            return entry_named(likely, words, ENTRY, characters_first=True)
        return reading.only_who(words)


@section.move(
    "retire",
    entries.EntryRetired,
    who=PresentEntry(),
    why=OneFlagOf(dead="They died.", away="They are away for now."),
    words=Words(),
    can_be_secret=True,
    label="Leave the story",
    seats=OWN_PC,
    example="retire osric --away: He stays on the far bank.",
)
def retire(table: Table, ask: entries.EntryRetired, chance: Chance) -> list[Event]:
    """Take someone or something out of the story. The name is free again."""
    leaving = present(table, ask.who)
    if ask.why != "retired" and not leaving.is_character:
        raise Illegal(f"{leaving.name} is not a character.", f"Leave out --{ask.why}.")
    if rolls_of(table).open_of(ask.who):
        raise Illegal(f"{leaving.name} is in an open roll.", "Close it first with `outcome WHO`.")
    if not leaving.points:
        return [ask]
    return [ask, PointsTransferred(source=ask.who, target="session", points=leaving.points, reason="retire")]


class DepartedEntry(AnyEntry):
    usage, present = "WHO", False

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
    label="Bring back",
    seats=OWN_PC,
    example="return osric: He wades ashore.",
)
def bring_back(table: Table, ask: entries.EntryReturned, chance: Chance) -> list[Event]:
    """Bring back someone who left, with their aspects.

    A PC has the fate points that they left with in the same session, and otherwise a joiner's.
    """
    entry = known_entry(table, ask.who)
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


def known_entry(table: Table, id: EntryId) -> Entry:
    if not table.has(id):
        raise Illegal("What it names is not in the story.")
    return table.entry(id)


def present(table: Table, id: EntryId) -> Entry:
    entry = known_entry(table, id)
    if not entry.is_present:
        raise Illegal(f"{entry.name} is already {entry.status}.")
    return entry
