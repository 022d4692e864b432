"""`turn`, `hit`, and a character's `concede`."""

from collections.abc import Iterable, Sequence

from events.errors import Illegal
from events.types import rolls, sheets
from events.types.base import Ask, CharacterId, Event
from journal.moves import points
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.requirements import character, require_fate
from journal.moves.sheets.hits import Hit, absorbing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Character, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.options import Flag
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import OWN_PC, Seats
from projections.table.state import Table
from projections.topics.sheets import OUT, conflict_of

section = Section(Activity.FATE)


class WhoseTurn(Character):
    """A character or, with --end, nobody."""

    usage = "WHO|--end"
    options = (Option("--end", "End the conflict."),)

    def read(self, reading: Reading) -> Fields:
        return {"type": sheets.ConflictEnded} if reading.line.has("--end") else super().read(reading)

    def write(self, ask: sheets.TurnTaken | sheets.ConflictEnded, writer: Writer) -> Parts:
        return ["--end"] if isinstance(ask, sheets.ConflictEnded) else super().write(ask, writer)

    def samples(self, table: Table) -> Iterable[Sample]:
        return [*super().samples(table), Sample("--end", {"type": sheets.ConflictEnded})]

    def controls(self) -> Sequence[Control]:
        whose = character_control("who", "Whose turn", offered=True, when=("end", [False]))
        return [Control("end", "flag", "End the conflict instead"), whose]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {"type": sheets.ConflictEnded} if given["end"] else {"who": given["who"]}

    def values(self, ask: sheets.TurnTaken | sheets.ConflictEnded) -> Values:
        return {"end": True} if isinstance(ask, sheets.ConflictEnded) else {"who": ask.who}


_OWN_TURN = Seats(
    "the GM, and a player for their own PC, but not with --end",
    allows=lambda player, ask: player.stands_in if isinstance(ask, sheets.ConflictEnded) else player.acts_for(ask.who),
)


@section.move(
    "turn",
    sheets.TurnTaken,
    sheets.ConflictEnded,
    who=WhoseTurn(),
    may_begin_name=True,
    label="Take a turn",
    seats=_OWN_TURN,
    example="turn wren",
)
def take_turn(table: Table, ask: sheets.TurnTaken, chance: Chance) -> list[Event]:
    """Say whose turn it is, or end the conflict.

    To name someone who has acted starts the next exchange. No move has to wait for its turn.
    """
    _require_in_it(table, ask.who)
    return [ask]


@section.rule(sheets.ConflictEnded)
def end_conflict(table: Table, ask: sheets.ConflictEnded, chance: Chance) -> list[Event]:
    conflict, payments = conflict_of(table), points.paying_what_is_owed(table)
    if not (conflict.turn or conflict.hurt or payments):
        raise Illegal("There is no conflict to end.", "One starts with `turn WHO`.")
    return [ask, *payments]


@section.move(
    "hit",
    sheets.HitTaken,
    who=Hit(),
    mental=Flag("--mental", "It is a mental hit."),
    out=Flag("--out", "They are taken out."),
    words=Words(),
    may_begin_name=True,
    label="Take a hit",
    seats=OWN_PC,
    example="hit wren 3 --mild Wrenched Knee: The pole catches her.",
)
def take_hit(table: Table, ask: sheets.HitTaken, chance: Chance) -> list[Event]:
    """Absorb a hit with stress and consequences, or be taken out.

    Without N, it is the shifts by which they lost their latest roll, which can then no longer change.
    +N and -N add to those, as a weapon or armour does.
    A consequence is an aspect with one free invoke. `rename` and `aspect --drop` heal it.
    """
    require_fate(table, "A hit")
    _require_in_it(table, ask.who)
    return [absorbing(table, ask)]


class Conceder(Character):
    """A character who gives in. Without one, the move is of its command's first kind."""

    usage, is_required = "[WHO]", False

    def read(self, reading: Reading) -> Fields:
        return {"type": sheets.Conceded, **super().read(reading)} if reading.left else {}

    def write(self, ask: Ask, writer: Writer) -> Parts:
        return super().write(ask, writer) if isinstance(ask, sheets.Conceded) else []

    def samples(self, table: Table) -> Iterable[Sample]:
        yield Sample()
        for text, fields, about in super().samples(table) if table.rule_set.is_fate else ():
            yield Sample(text, {**fields, "type": sheets.Conceded}, about)

    def controls(self) -> Sequence[Control]:
        return [character_control("who", "Who gives in", required=False, offered=True, is_fate=True)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {"type": sheets.Conceded, "who": given["who"]} if given["who"] else {}

    def values(self, ask: Ask) -> Values:
        return {"who": getattr(ask, "who", None)}


@section.rule(sheets.Conceded)
def give_in(table: Table, ask: sheets.Conceded, chance: Chance) -> list[Event]:
    require_fate(table, "A character's concession")
    _require_in_it(table, ask.who)
    owed = rolls.PointsOwed(who=ask.who, points=1 + conflict_of(table).hurt.get(ask.who, 0))
    return [ask, owed] if table.allowance else [ask]


def _require_in_it(table: Table, who: CharacterId) -> None:
    if how := OUT.of(character(table, who)):
        raise Illegal(f"{table.name(who)} is out until the scene ends: {how}.")
