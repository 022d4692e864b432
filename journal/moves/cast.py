"""The GM and the characters."""

import re
from collections.abc import Iterable, Sequence

from events.errors import Ambiguous, Illegal, Invalid
from events.types import cast
from events.types.base import CharacterId, Event
from journal.moves.aspects import new_aspects, written_aspects
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import Cues, OffersOf, cues
from journal.moves.points import allowance_for
from journal.moves.requirements import (
    character,
    require_distinct,
    require_free_name,
    require_room_at,
)
from journal.syntax import values, writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Character, Fields, Parts, Sample, Title, Words
from journal.syntax.controls import Control, Values
from journal.syntax.lookups import characters
from journal.syntax.options import Flag, NameOption
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import GM, GM_ONLY, Player, Seats
from projections.table.seats import BLANK
from projections.table.state import Table

section = Section(Activity.SETTING_UP)

NEW_NPC, NEWCOMER = ("new", "A new NPC"), Control("newcomer", "name", "The new NPC's name", True)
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
        return {"name": name, "aspects": new_aspects(aspects)}

    def write(self, ask: cast.CharacterJoined, writer: Writer) -> Parts:
        name = writing.braced(ask.name) if values.is_list(ask.name) else writing.new_name(ask.name, colons=True)
        return [name, *written_aspects(ask.aspects)]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("NAME / ASPECT", {"name": BLANK})]

    def controls(self) -> Sequence[Control]:
        hint = "Short truths about them, one to a line."
        return [Control("name", "name", "Name", True), Control("aspects", "names", "Aspects", hint=hint)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {"name": given["name"], "aspects": new_aspects(given["aspects"] or [])}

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


def newcomer(table: Table, who: CharacterId, name: str | None, chance: Chance) -> list[Event]:
    """Returns the events of the NPC, if any, who joins in the middle of another move."""
    return join(table, cast.CharacterJoined(who=who, name=name, npc=True), chance) if name else []


@cues.register
def _(event: cast.CharacterJoined, table: Table, offers: OffersOf) -> Cues:
    if not event.aspects and any(sign in event.name for sign in "/,:"):
        return [["All of that is the name. An aspect follows a slash with a space on each side."]], ["undo"]
    if not event.npc and table.allowance and not table.session.open:
        return [["Their fate points come with the next session."]], []
    return [], []
