"""Whose turn it is, who is out, and what the end of a conflict clears."""

from typing import Literal, NamedTuple

from events.types import rolls, sheets
from events.types.base import CharacterId
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.state import Part, SceneBreak, Table, ends_scene, in_the_open
from projections.table.traits import Trait
from projections.table.wording import ended, named, sentence, subject
from projections.text.phrases import Phrase, listed
from projections.topics.sheets.harm import rested


class Conflict(NamedTuple):
    turn: CharacterId | None = None
    exchange: int = 0
    acted: tuple[CharacterId, ...] = ()  # in this exchange, before the one whose turn it is
    # Everyone who has been hit or has conceded in it, with how many consequences they took.
    hurt: dict[CharacterId, int] = {}  # noqa: RUF012 (never changed in place)
    # These last for the scene: who has rolled, had a turn or been hit, and who is out.
    involved: tuple[CharacterId, ...] = ()
    out: tuple[CharacterId, ...] = ()


_CONFLICT: Part[Conflict] = Part("conflict", Conflict, Conflict, seen_by=in_the_open)
conflict_of = _CONFLICT.of
Out = Literal["taken out", "conceded"] | None
OUT: Trait[Out] = Trait("out", Out, None, label="Out", shown=lambda how: [[how or ""]], data=bool, has_panel=True)


def yet_to_act(table: Table) -> list[Entry]:
    """Returns the PCs, and the NPCs who are involved, who are not out and have had no turn in this exchange."""
    conflict = conflict_of(table)
    ids = dict.fromkeys((*(pc.id for pc in table.pcs), *conflict.involved))
    done = {conflict.turn, *conflict.acted, *conflict.out}
    return [table.characters[id] for id in ids if id in table.characters and id not in done]


@folds
def _(event: sheets.TurnTaken, table: Table) -> None:
    conflict = _involving(table, event.who)
    acted = (*conflict.acted, conflict.turn) if conflict.turn else ()
    if not acted or event.who in acted:
        conflict, acted = conflict._replace(exchange=conflict.exchange + 1), ()
    _CONFLICT.set(table, conflict._replace(turn=event.who, acted=acted))


@sentence.register
def _(event: sheets.TurnTaken, table: Table) -> Phrase:
    return ended([f"Exchange {conflict_of(table).exchange}: the turn of ", named(table.entry(event.who), "strong")])


def still_to_act(table: Table) -> Phrase:
    waiting = [[named(character)] for character in yet_to_act(table)]
    return ended(["Yet to act: ", *listed(waiting)]) if waiting else ["That is the last of the exchange."]


@folds
def _(event: rolls.RollMade, table: Table) -> None:
    _CONFLICT.set(table, _involving(table, *(side.who for side in event.sides)))


@folds
def _(event: sheets.HitTaken | sheets.Conceded, table: Table) -> None:
    conflict, is_hit = _involving(table, event.who), isinstance(event, sheets.HitTaken)
    taken = conflict.hurt.get(event.who, 0) + (len(event.consequences) if isinstance(event, sheets.HitTaken) else 0)
    conflict = conflict._replace(hurt=conflict.hurt | {event.who: taken})
    if isinstance(event, sheets.Conceded) or event.out:
        conflict = conflict._replace(out=(*conflict.out, event.who))
        table.put(OUT.given(table.entry(event.who), "taken out" if is_hit else "conceded"))
    _CONFLICT.set(table, conflict)


@sentence.register
def _(event: sheets.Conceded, table: Table) -> Phrase:
    return ended(subject(table.entry(event.who), "concedes", "A concession by"))


@folds
def _(event: sheets.ConflictEnded, table: Table) -> None:
    conflict = conflict_of(table)
    for who in conflict.hurt:
        table.put(rested(table.entry(who)))
    _CONFLICT.set(table, Conflict(involved=conflict.involved, out=conflict.out))


@sentence.register
def _(event: sheets.ConflictEnded, table: Table) -> Phrase:
    return ["The conflict ends, and stress clears." if table.rule_set.is_fate else "The conflict ends."]


@folds
def _(event: SceneBreak, table: Table) -> None:
    if ends_scene(event, table):
        conflict = conflict_of(table)
        for who in (*conflict.hurt, *conflict.out):
            table.put(OUT.given(rested(table.entry(who)), None))
        _CONFLICT.set(table, Conflict())


def _involving(table: Table, *characters: CharacterId) -> Conflict:
    conflict = conflict_of(table)
    new = [who for who in characters if who not in conflict.involved]
    return conflict._replace(involved=(*conflict.involved, *new)) if new else conflict
