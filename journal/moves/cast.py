"""The GM, characters and their aspects."""

import re
from collections.abc import Iterable, Sequence

from events.errors import Ambiguous, Illegal, Invalid
from events.types import cast
from events.types.base import CharacterId, Event
from events.types.rolls import PointsTransferred
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import Cues, OffersOf, cues
from journal.moves.requirements import (
    aspect_in,
    character,
    owned,
    require_distinct,
    require_free_name,
    require_room_at,
    require_room_for,
)
from journal.syntax import values, writing
from journal.syntax.arguments import Argument, Character, Choice, Cursor, Fields, Parts, Sample, Title, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.lookups import aspects_of, characters
from journal.syntax.options import Flag, NameOption
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.permissions import GM, GM_ONLY, Player, Seats
from projections.table.seats import BLANK
from projections.table.state import Table

section = Section("The cast")

NEW_NPC, NEWCOMER = ("new", "A new NPC"), Control("newcomer", "name", "The new NPC's name", True)
SCENE = ("scene", "The scene")
PLAYED_BY = r"(?i)(?: ?[,;/(–—-] ?| )(?:played by|player:) ([^,;/()]+)\)?"
_DOINGS = ("plays", "played", "play", "gives", "rolls", "says")


class GmName(Title):
    def check(self, reading: Reading) -> None:
        super().check(reading)
        if len(reading.left) > 1 and reading.left[0].means(*_DOINGS):
            raise Invalid("`gm` names the GM, and that is no name.", "The GM plays a card with `complicate`.")

    def write(self, ask: cast.GmNamed, writer: Writer) -> Parts:
        return [writing.braced(ask.name)] if ask.name.lower().startswith(_DOINGS) else super().write(ask, writer)


@section.move(
    "gm",
    cast.GmNamed,
    name=GmName("NAME", if_missing="To narrate, start the line with `>`."),
    change=Flag("--change", "Replace the present GM."),
    words=Words(),
    label="Name the GM",
    seats=GM_ONLY,
    example="gm Ada --change",
)
def name_gm(table: Table, ask: cast.GmNamed, chance: Chance) -> list[Event]:
    """Name the GM."""
    if table.gm and not ask.change:
        raise Illegal(f"{table.gm} is already the GM.", "To replace them, add --change. To narrate, use `tell`.")
    return [ask]


class NewCharacter(Argument):
    """A name, and aspects after slashes."""

    usage = "NAME [/ ASPECT]..."

    def read(self, reading: Reading) -> Fields:
        reading.require_plain_name(words := reading.left, is_character=True)
        unquoted = [each for each in words if not each.quoted]
        if "/" not in unquoted and values.is_list(" ".join(unquoted)):
            raise values.NoSlashes(
                "That could be one name, or a name and aspects.",
                "Put a / between spaces before each aspect, or put the whole name in quotes.",
            )
        name, *aspects = values.new_names(reading.take_all(), loose=True) or reading.missing("The name is")
        return {"name": name, "aspects": _aspects(aspects)}

    def write(self, ask: cast.CharacterJoined, writer: Writer) -> Parts:
        name = writing.braced(ask.name) if values.is_list(ask.name) else writing.new_name(ask.name, colons=True)
        return [name, *_written(ask.aspects)]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("NAME / ASPECT", {"name": BLANK})]

    def controls(self) -> Sequence[Control]:
        hint = "Short truths about them, one to a line. Each that helps a roll adds 1."
        return [Control("name", "name", "Name", True), Control("aspects", "names", "Aspects", hint=hint)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {"name": given["name"], "aspects": _aspects(given["aspects"] or [])}

    def values(self, ask: cast.CharacterJoined) -> Values:
        return {"name": ask.name, "aspects": [each.name for each in ask.aspects]}


class NamesPlayer(Ambiguous):
    """A PC's name or aspects seem to say who plays them."""


class NewPc(NewCharacter):
    def read(self, reading: Reading) -> Fields:
        if re.search(PLAYED_BY, " ".join(word for word in reading.left if not word.quoted)):
            raise NamesPlayer("That could be an aspect, or who plays them.", "Use --player NAME, or quote the aspect.")
        fields = super().read(reading)
        for other in characters(reading.table).matches([fields["name"]])[:1]:
            reading.notices.append(
                f"“{fields['name']}” also fits {reading.table.name(other)}, and there are now two. "
                "If you meant to say who plays them, undo this and type `player WHO NAME`."
            )
        return fields


class PlayerOption(NameOption):
    """Who plays a new PC: by default whoever did before it was retyped, or else the player who typed it."""

    def read(self, reading: Reading) -> Fields:
        earlier, seat = reading.was(cast.CharacterJoined), reading.seat
        kept = (earlier and earlier.player) or (seat.name if seat.kind == "player" else None)
        return super().read(reading) or {self.field: kept}

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(fields={self.field: BLANK})]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {self.field: given[self.field] or (reading.seat.name if reading.seat.kind == "player" else None)}


_OWN_NEW_PC = Seats(
    "the GM, and a player for a PC of their own",
    allows=lambda player, ask: player.seat.is_called(ask.player) and not player.is_anothers(ask.who),
)


@section.move(
    "pc",
    cast.CharacterJoined,
    npc=False,
    name=NewPc(),
    player=PlayerOption("--player", "Who plays them."),
    label="New PC",
    seats=_OWN_NEW_PC,
    help="Add a player's character.",
    example="pc Tam Reed / Born on a Barge / Cannot Swim --player Jo",
)
@section.move(
    "npc",
    cast.CharacterJoined,
    npc=True,
    name=NewCharacter(),
    can_be_secret=True,
    label="New NPC",
    seats=GM,
    help="Add one of the GM's characters.",
    example="npc The Toll Keeper / Counts Everything Twice",
)
def join(table: Table, ask: cast.CharacterJoined, chance: Chance) -> list[Event]:
    require_room_at(table)
    require_free_name(table, ask.name, character=True)
    require_distinct([aspect.name for aspect in ask.aspects])
    return [ask] if ask.npc else [ask, *allowance_for(table, ask.who)]


def _may_claim(player: Player, ask: cast.PlayerNamed) -> bool:
    is_npc = any(each.has(ask.who) and each.entry(ask.who).npc for each in (player.table, player.today))
    unclaimed = not is_npc and not player.is_anothers(ask.who) and player.seat.is_called(ask.player)
    return unclaimed or (player.stands_in and player.acts_for(ask.who))


_CLAIMANT = Seats("the GM, and a player who claims a PC that has none", allows=_may_claim)


@section.move(
    "player",
    cast.PlayerNamed,
    who=Character(),
    player=Title("NAME").labelled("Player"),
    label="Take a character",
    seats=_CLAIMANT,
    example="player wren Jo",
)
def name_player(table: Table, ask: cast.PlayerNamed, chance: Chance) -> list[Event]:
    """Say who plays a PC from now on.

    An NPC becomes that player's PC, with a joiner's fate points.
    """
    return [ask, *allowance_for(table, ask.who)] if character(table, ask.who).npc else [ask]


class AspectChange(Argument):
    """An owner, and then new aspects or, with --drop, one that they have."""

    usage = "WHO|scene ASPECT [/ ASPECT]... [--drop]"
    options = (Option("--drop", "Drop it instead."),)

    def read(self, reading: Reading) -> Fields:
        words, drop = reading.take_all(), reading.line.has("--drop")
        who, rest = reading.owner(words, known_after=drop)
        if drop:
            dropped = aspects_of(reading.table, who).one(rest or reading.missing("The aspect is"))
            return {"type": cast.AspectDropped, "who": who, "aspect": dropped}
        reading.require_plain_name(rest)
        first, *more = _aspects(values.new_names(rest) or reading.missing("The aspect is"))
        return {"who": who, "name": first.name, "more": tuple(more)}

    def write(self, ask: cast.AspectAdded | cast.AspectDropped, writer: Writer) -> Parts:
        if isinstance(ask, cast.AspectDropped):
            return [writer.holder(ask.who), writer.aspect(ask.aspect, ask.who), "--drop"]
        return [writer.holder(ask.who), *_written(ask.aspects)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        return owner_or_aspect(cursor)

    def samples(self, table: Table) -> Iterable[Sample]:
        yield Sample("scene ASPECT", {"who": None, "name": BLANK})
        yield from (Sample("WHO ASPECT", {"who": who, "name": BLANK}, {"who": who}) for who in sampled(table))

    def controls(self) -> Sequence[Control]:
        return [
            character_control("who", "Whose", offered=True, choices=[SCENE]),
            Control("drop", "flag", "Drop one instead"),
            Control("aspects", "names", "Aspects", True, "One to a line.", when=("drop", [False])),
            Control("aspect", "aspect", "Aspect", True, of="who", when=("drop", [True])),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        who = None if given["who"] == "scene" else given["who"]
        if given["drop"]:
            return {"type": cast.AspectDropped, "who": who, "aspect": given["aspect"]}
        first, *more = _aspects(given["aspects"])
        return {"who": who, "name": first.name, "more": tuple(more)}

    def values(self, ask: cast.AspectAdded | cast.AspectDropped) -> Values:
        if isinstance(ask, cast.AspectDropped):
            return {"who": ask.who or "scene", "drop": True, "aspect": ask.aspect}
        return {"who": ask.who or "scene", "aspects": [each.name for each in ask.aspects]}


_OWN_OR_SCENE = Seats(
    "the GM, and a player for their own PC or to add to the scene",
    allows=lambda player, ask: (ask.who is None and isinstance(ask, cast.AspectAdded)) or player.acts_for(ask.who),
)


@section.move(
    "aspect",
    cast.AspectAdded,
    cast.AspectDropped,
    aspect=AspectChange(),
    can_be_secret=True,
    label="Add or drop an aspect",
    seats=_OWN_OR_SCENE,
    example="aspect scene Thick Fog",
)
def add_aspect(table: Table, ask: cast.AspectAdded, chance: Chance) -> list[Event]:
    """Add aspects to a character or the scene, or drop one."""
    require_distinct([*owned(table, ask.who).values(), *(aspect.name for aspect in ask.aspects)])
    return [ask]


@section.rule(cast.AspectDropped)
def drop_aspect(table: Table, ask: cast.AspectDropped, chance: Chance) -> list[Event]:
    return [ask.model_copy(update={"was": aspect_in(owned(table, ask.who), ask.aspect)})]


def owner_or_aspect(cursor: Cursor) -> list[Choice]:
    """Returns the completions of a character or the scene, and after one, of its aspects."""
    words, cast_names = cursor.words, characters(cursor.table)
    if not words:
        return cursor.names(cast_names) + cursor.keywords("scene")
    size, owners = (1, [None]) if words[0].means("scene") else cast_names.longest(words)
    is_after_owner = len(owners) == 1 and size == len(words)
    return cursor.names(aspects_of(cursor.table, owners[0]), longest=True) if is_after_owner else []


def newcomer(table: Table, who: CharacterId, name: str | None, chance: Chance) -> list[Event]:
    """Returns the events of the NPC, if any, who joins in the middle of another move."""
    return join(table, cast.CharacterJoined(who=who, name=name, npc=True), chance) if name else []


def allowance_for(table: Table, who: CharacterId) -> list[Event]:
    if not table.session.open or not table.allowance:
        return []
    return [PointsTransferred(source="session", target=who, points=table.allowance, reason="allowance")]


def _aspects(names: list[str]) -> tuple[cast.Aspect, ...]:
    require_room_for(len(names))
    return tuple(cast.Aspect(name=name) for name in names)


def _written(aspects: Iterable[cast.Aspect]) -> list[str]:
    return [f"/ {writing.new_name(each.name, colons=True)}" for each in aspects]


@cues.register
def _(event: cast.CharacterJoined, table: Table, offers: OffersOf) -> Cues:
    if not event.aspects and any(sign in event.name for sign in "/,:"):
        return [["All of that is the name. An aspect follows a slash with a space on each side."]], ["undo"]
    if not event.npc and table.allowance and not table.session.open:
        return [["Their fate points come with the next session."]], []
    return [], []


@cues.register
def _(event: cast.AspectAdded, table: Table, offers: OffersOf) -> Cues:
    if event.name.startswith("drop "):
        return [["That added an aspect. To drop one, use --drop."]], ["undo"]
    return [], []
