"""Adding and dropping aspects, and their free invokes."""

from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Ambiguous, Illegal, Invalid
from events.text import spelling
from events.types import cast
from events.types.base import AspectId, AspectOwner, Event
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import Cues, OffersOf, cues
from journal.moves.requirements import aspect_in, owned, require_distinct, require_room_for
from journal.syntax import values, writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.command import Option
from journal.syntax.controls import CHARACTERS, Control, Values, character_control
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import aspects_of, characters, means_game
from journal.syntax.names import Names, could_mean
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.permissions import Seats
from projections.table.seats import BLANK
from projections.table.state import Table
from projections.text.phrases import count
from projections.topics.cast import free_invokes_on

section = Section(Activity.ROLLING)
OWNERS = [("scene", "The scene"), ("game", "The whole game")]
Change = cast.AspectAdded | cast.InvokesAdded | cast.AspectDropped


class AspectChange(Argument):
    """An owner, and then new aspects, or one that they have to drop or to add free invokes to."""

    usage = "WHO|scene|game ASPECT [/ ASPECT]... [--invokes N|--boost|--drop]"
    options = (
        Option("--invokes", "Free invokes. A new aspect then goes with the scene.", "N"),
        Option("--boost", "It has one free invoke, and goes when that is used."),
        Option("--drop", "Drop it instead."),
    )

    def read(self, reading: Reading) -> Fields:
        line = reading.line
        if len(given := [each.name for each in self.options if line.has(each.name)]) > 1:
            raise Invalid(f"It is either {' or '.join(given)}.", "Leave all but one out.")
        who, rest = reading.aspect_owner(reading.take_all(), known_after=line.has("--drop"))
        own, rest = aspects_of(reading.table, who), rest or reading.missing("The aspect is")
        if line.has("--drop"):
            return {"type": cast.AspectDropped, "who": who, "aspect": own.one(rest)}
        typed = line.option("--invokes")
        invokes = None if typed is None else values.number(typed, "--invokes", 0, limits.INVOKES)
        if invokes is not None and (aspect := _already_there(own, rest)):
            return {"type": cast.InvokesAdded, "who": who, "aspect": aspect, "invokes": invokes}
        reading.require_plain_name(rest)
        names = values.new_names(rest) or reading.missing("The aspect is")
        return _adding(who, names, invokes, is_boost=line.has("--boost"))

    def write(self, ask: Change, writer: Writer) -> Parts:
        if isinstance(ask, cast.AspectAdded):
            free = "--boost" if ask.boost else None if ask.invokes is None else f"--invokes {ask.invokes}"
            # In braces, a new name is never taken for part of one that is there.
            there = writer.table.aspects_of(ask.who) if writer.table.can_have_aspects(ask.who) else {}
            near = free and any(could_mean(ask.name, name) for name in there.values())
            names = [f"/ {writing.braced(each.name)}" for each in ask.aspects] if near else written_aspects(ask.aspects)
            return [writer.holder(ask.who), *names, free]
        option = "--drop" if isinstance(ask, cast.AspectDropped) else f"--invokes {ask.invokes}"
        return [writer.holder(ask.who), writer.aspect(ask.aspect, ask.who), option]

    def choices(self, cursor: Cursor) -> list[Choice]:
        return owner_or_aspect(cursor)

    def samples(self, table: Table) -> Iterable[Sample]:
        yield Sample("scene ASPECT", {"who": None, "name": BLANK})
        yield from (Sample("WHO ASPECT", {"who": who, "name": BLANK}, {"who": who}) for who in sampled(table))

    def controls(self) -> Sequence[Control]:
        adding, hint = ("drop", [False]), "A new aspect with any, even 0, goes with the scene."
        return [
            character_control(
                "who", "Whose", among=(*CHARACTERS, "scene"), offered=True, choices=OWNERS, for_gm=["game"]
            ),
            Control("drop", "flag", "Drop one instead"),
            Control("aspects", "names", "Aspects", True, "One to a line.", when=adding),
            Control("aspect", "aspect", "Aspect", True, of="who", when=("drop", [True])),
            Control("boost", "flag", "It is a boost", when=adding, is_fate=True),
            Control(
                "invokes",
                "number",
                "Free invokes",
                hint=hint,
                lowest=0,
                highest=limits.INVOKES,
                when=adding,
                unless=("boost", [True]),
                is_fate=True,
            ),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        who = None if given["who"] == "scene" else given["who"]
        if given["drop"]:
            return {"type": cast.AspectDropped, "who": who, "aspect": given["aspect"]}
        invokes, names = given["invokes"], given["aspects"]
        for id, name in owned(reading.table, who).items() if invokes is not None else ():
            if list(map(spelling, names)) == [spelling(name)]:
                return {"type": cast.InvokesAdded, "who": who, "aspect": id, "invokes": invokes}
        return _adding(who, names, invokes, is_boost=given["boost"])

    def values(self, ask: Change) -> Values:
        who = ask.who or "scene"
        if isinstance(ask, cast.AspectDropped):
            return {"who": who, "drop": True, "aspect": ask.aspect}
        if isinstance(ask, cast.InvokesAdded):
            return {"who": who, "aspects": [ask.was], "invokes": ask.invokes}
        return {"who": who, "aspects": [each.name for each in ask.aspects], "invokes": ask.invokes, "boost": ask.boost}


def _already_there(own: Names[AspectId], words: list[Word]) -> AspectId | None:
    """Returns the aspect that the words name, unless they are a new one's."""
    hits = own.matches(words)
    if not hits or own.whole(words) or all(word == word.lower() and not word.quoted for word in words):
        return own.only(words, hits) if hits else None
    if words[0].quoted:
        return None
    raise Ambiguous(
        f"{shown(' '.join(words))} could be a new aspect, or “{own.names[hits[0]]}”.",
        "For a new one, put it in quotes. For the other, type all of it, or part of it in small letters.",
    )


def _adding(who: AspectOwner, names: list[str], invokes: int | None, *, is_boost: bool) -> Fields:
    first, *more = new_aspects(names)
    return {
        "who": who,
        "name": first.name,
        "more": tuple(more),
        "invokes": 1 if is_boost else invokes,
        "boost": is_boost,
    }


_OWN_OR_SCENE = Seats(
    "the GM, and a player for their own PC or to add to the scene",
    allows=lambda player, ask: (
        (ask.who is None and not isinstance(ask, cast.AspectDropped)) or player.acts_for(ask.who)
    ),
)


@section.move(
    "aspect",
    cast.AspectAdded,
    cast.AspectDropped,
    cast.InvokesAdded,
    aspect=AspectChange(),
    can_be_secret=True,
    label="Add or drop an aspect",
    seats=_OWN_OR_SCENE,
    example="aspect scene Thick Fog",
)
def add_aspect(table: Table, ask: cast.AspectAdded, chance: Chance) -> list[Event]:
    """Add aspects to a character, the scene or the whole game, or drop one.

    --invokes makes a situation aspect, or adds free invokes to an aspect that is there.
    """
    require_distinct([*owned(table, ask.who).values(), *(aspect.name for aspect in ask.aspects)])
    return [ask]


@section.rule(cast.InvokesAdded)
def add_invokes(table: Table, ask: cast.InvokesAdded, chance: Chance) -> list[Event]:
    name = aspect_in(owned(table, ask.who), ask.aspect)
    if free_invokes_on(table, ask.aspect).is_boost:
        raise Illegal(f"“{name}” is a boost, which is used only once.", "Give the new aspect another name.")
    if not ask.invokes:
        raise Illegal(f"“{name}” is there already, and that would add nothing.")
    if free_invokes_on(table, ask.aspect).left + ask.invokes > limits.INVOKES:
        raise Invalid(f"An aspect has at most {count(limits.INVOKES, 'free invoke')}.")
    return [ask.model_copy(update={"was": name})]


@section.rule(cast.AspectDropped)
def drop_aspect(table: Table, ask: cast.AspectDropped, chance: Chance) -> list[Event]:
    return [ask.model_copy(update={"was": aspect_in(owned(table, ask.who), ask.aspect)})]


def owner_or_aspect(cursor: Cursor) -> list[Choice]:
    """Returns the completions of an aspect's owner and, after one, of its aspects."""
    words, cast_names = cursor.words, characters(cursor.table)
    if not words:
        return cursor.names(cast_names) + cursor.keywords("scene", "game")
    owners: Sequence[AspectOwner]
    if words[0].means("scene") or means_game(cursor.table, words[0]):
        size, owners = 1, [None if words[0].means("scene") else "game"]
    else:
        size, owners = cast_names.longest(words)
    is_after_owner = len(owners) == 1 and size == len(words)
    return cursor.names(aspects_of(cursor.table, owners[0]), longest=True) if is_after_owner else []


def new_aspects(names: list[str]) -> tuple[cast.Aspect, ...]:
    require_room_for(len(names))
    return tuple(cast.Aspect(name=name) for name in names)


def written_aspects(aspects: Iterable[cast.Aspect]) -> list[str]:
    return [f"/ {writing.new_name(each.name, colons=True)}" for each in aspects]


@cues.register
def _(event: cast.AspectAdded, table: Table, offers: OffersOf) -> Cues:
    if event.name.startswith("drop "):
        return [["That added an aspect. To drop one, use --drop."]], ["undo"]
    return [], []
