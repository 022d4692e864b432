"""Handing over fate points and items."""

from collections.abc import Iterable, Sequence
from itertools import product

from events.errors import Hint, Illegal, Invalid
from events.types import entries, rolls
from events.types.base import Event
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.entries import present
from journal.moves.points import require_points_in_play, transfer
from journal.moves.requirements import character
from journal.syntax import values
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters, is_an_item, items, named
from journal.syntax.names import Unknown
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import Player, Seats
from projections.table.state import Table

section = Section(Activity.ROLLING)

_MOST_HOLDERS = 24  # that are tried for an offer, beside the PCs


class Gift(Argument):
    """Two holders, and a number of points or an item."""

    usage = "FROM TO [N|ITEM]"

    def read(self, reading: Reading) -> Fields:
        source, rest = _holder(reading, reading.take_all(), leave=1)
        target, rest = _holder(reading, rest)
        known, holders = items(reading.table), {"source": source, "target": target}
        counted = not rest or (values.as_number(rest[0]) is not None and not (len(rest) > 1 and known.found(rest)))
        if source in ("pool", "gm") or target in ("pool", "gm") or (counted and None not in (source, target)):
            if source is None or target is None or (not counted and known.found(rest)):
                raise Invalid("`pool` and `gm` hold fate points, and `scene` holds items.", f"Type `{reading.form}`.")
            reading.nothing_more(rest[1:])
            return {**holders, "points": values.number(rest[0], "A number of points", lowest=1) if rest else 1}
        return {"type": entries.ItemGiven, **holders, "item": known.one(rest or reading.missing("The item is"))}

    def write(self, ask: rolls.PointsGiven | entries.ItemGiven, writer: Writer) -> Parts:
        holders = [writer.holder(each, before_name=True) for each in (ask.source, ask.target)]
        return [*holders, str(ask.points) if isinstance(ask, rolls.PointsGiven) else writer.entry(ask.item)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        table, known = cursor.table, items(cursor.table)
        if len(cursor.words) > 1:
            return cursor.names(known)
        people = cursor.names(characters(table), None if known.names else {pc.id for pc in table.pcs})
        return people + cursor.keywords("pool", *(["gm"] if table.gm else []), *(["scene"] if known.names else []))

    def samples(self, table: Table) -> Iterable[Sample]:
        for pc in table.pcs:
            yield Sample("WHO TO", {"source": pc.id, "target": "pool", "points": 1}, {"who": pc.id})
        for source, target in product(("gm", "pool"), ("pool", "gm", *(pc.id for pc in table.pcs[:1]))):
            yield Sample(f"{source} TO", {"source": source, "target": target, "points": 1}, {"on": source})
        held = {item.holder: item.id for item in table.notebook.where(is_an_item)}
        tried = dict.fromkeys([*list(held)[-_MOST_HOLDERS:], None, *(pc.id for pc in table.pcs)])
        for holder, item in ((holder, held[holder]) for holder in tried if holder in held):
            taker = None if holder else next(iter(table.characters), None)
            fields = {"type": entries.ItemGiven, "source": holder, "target": taker, "item": item}
            yield Sample(f"{'WHO' if holder else 'scene'} TO ITEM", fields, {"who": holder, "on": "item"})

    def controls(self) -> Sequence[Control]:
        purses, points, item = [("gm", "The GM"), ("pool", "The pool")], ("what", ["points"]), ("what", ["item"])
        return [
            Control(
                "what",
                "choice",
                "What",
                True,
                default="points",
                choices=[("points", "Fate points"), ("item", "An item")],
            ),
            character_control(
                "source", "From", among=["pc"], offered=True, choices=purses, for_gm=["gm", "pool"], when=points
            ),
            character_control("target", "To", among=["pc"], choices=purses, when=points),
            Control("points", "number", "How many", True, default=1, lowest=1, when=points),
            Control("item", "entry", "Item", True, among=["item"], present=True, when=item),
            character_control("taker", "To", choices=[("scene", "Nobody")], when=item),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        if given["what"] == "points":
            return {name: given[name] for name in ("source", "target", "points")}
        source, target = (
            reading.table.entry(given["item"]).holder,
            None if given["taker"] == "scene" else given["taker"],
        )
        return {"type": entries.ItemGiven, "item": given["item"], "source": source, "target": target}

    def values(self, ask: rolls.PointsGiven | entries.ItemGiven) -> Values:
        if isinstance(ask, entries.ItemGiven):
            return {"what": "item", "item": ask.item, "taker": ask.target or "scene"}
        return {"source": ask.source, "target": ask.target, "points": ask.points}


def _may_give(player: Player, ask: rolls.PointsGiven | entries.ItemGiven) -> bool:
    if isinstance(ask, rolls.PointsGiven):
        return player.acts_for(ask.source)
    if ask.source is None:
        return True
    # What someone left with is the GM's to give on.
    return player.acts_for(ask.source) and (ask.source in player.table.characters or player.stands_in)


_GIVER = Seats("the GM, and a player from the scene or from a PC of theirs who is present", allows=_may_give)


@section.move(
    "give",
    rolls.PointsGiven,
    entries.ItemGiven,
    gift=Gift(),
    words=Words(),
    label="Give",
    seats=_GIVER,
    example="give wren pool 1",
)
def give(table: Table, ask: rolls.PointsGiven, chance: Chance) -> list[Event]:
    """Move fate points, or hand over an item.

    Points move between PCs, `pool` and `gm`. In Fate, `pool` is the GM's and `gm` never runs out.
    `scene` holds an item that nobody does.
    """
    require_points_in_play(table)
    if ask.points < 1 or not {"session", "gm_pool", "table"}.isdisjoint((ask.source, ask.target)):
        raise Illegal("A gift is one point or more, between PCs, the pool and the GM.")
    for holder in (ask.source, ask.target):
        if holder == "gm" and not table.gm and not table.rule_set.is_fate:
            raise Illegal("There is no GM to give or take points.", "Use the `pool`, or name one with `gm NAME`.")
        if isinstance(holder, int) and character(table, holder).npc:
            raise Illegal(f"{table.name(holder)} is an NPC, and holds no fate points.", "Use `gm` instead.")
    if ask.source == ask.target:
        raise Illegal("The points would stay where they are.", "Name two different holders: `give FROM TO`.")
    return [ask, transfer(table, _meant(table, ask.source), _meant(table, ask.target), ask.points, "give")]


def _meant(table: Table, holder: rolls.Holder) -> rolls.Holder:
    return "gm_pool" if holder == "pool" and table.rule_set.is_fate else holder


@section.rule(entries.ItemGiven)
def give_item(table: Table, ask: entries.ItemGiven, chance: Chance) -> list[Event]:
    item = present(table, ask.item)
    if item.kind != "item":
        raise Illegal(f"{item.name} is not an item.")
    if item.holder != ask.source:
        holder = table.name(item.holder) if item.holder else "nobody, so it is given from `scene`"
        raise Illegal(f"{item.name} is held by {holder}.", "Name its holder first: `give FROM TO ITEM`.")
    if ask.target == ask.source:
        raise Illegal(f"{item.name} would stay where it is.", "Name two different holders: `give FROM TO ITEM`.")
    if ask.target is not None:
        character(table, ask.target)
    return [ask]


def _holder(reading: Reading, words: list[Word], *, leave: int = 0) -> tuple[rolls.Holder | None, list[Word]]:
    """Returns the holder that the words begin with, or None for the scene, and the words after."""
    table, cast = reading.table, characters(reading.table)
    first = words[0].lower() if words else reading.missing("A holder is")
    if first in ("pool", "gm") and cast.longest(words, whole=True)[0] < 2:
        return "pool" if first == "pool" else "gm", words[1:]
    if first == "scene" and not cast.matches(words[:1]):
        return None, words[1:]
    try:
        return reading.who(words, leave=leave)
    except Unknown as refusal:
        holders = {each.holder for each in table.notebook}
        gone = named((each for each in table.notebook if each.id in holders), "character")
        if gone.longest(words)[0]:
            return gone.take(words, leave=leave)
        refusal.hints.append(Hint("Points also move to and from `pool` and `gm`."))
        raise
