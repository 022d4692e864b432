"""Characters and aspects: how each event changes the table, and how it is worded."""

from collections.abc import Iterator

from events.types import cast, rolls, sheets
from events.types.base import AspectId, AspectOwner, CharacterId
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.table.topic import Json, TableRow, Topic, aspects_data, aspects_for_page, aspects_in_a_row, marked
from projections.table.wording import ended, named, sentence, subject, with_aspects
from projections.text.phrases import Phrase, Span, aspects, count, emphasis, joined, strong
from projections.topics.cast.advantages import FreeInvokes, free_invokes, free_invokes_on, with_invokes
from projections.topics.cast.presence import npcs_in_scene

_MOST_ON_A_PAGE = 40  # aspects with free invokes. An NPC's consequence may never be used


@folds
def _(event: cast.GmNamed, table: Table) -> None:
    table.gm = event.name


@sentence.register
def _(event: cast.GmNamed, table: Table) -> Phrase:
    return [strong(event.name), " is the GM."]


@folds
def _(event: cast.CharacterJoined, table: Table) -> None:
    table.put(_joiner(event))


@sentence.register
def _(event: cast.CharacterJoined, table: Table) -> Phrase:
    joining = _joiner(event)
    role: Phrase = [", an NPC"] if event.npc else [", played by ", Span("name", event.player)] if event.player else []
    return ended(with_aspects([*subject(joining, "joins", "Enter", "strong"), *role], joining))


@folds
def _(event: cast.PlayerNamed, table: Table) -> None:
    table.put(table.entry(event.who)._replace(kind="pc", player=event.player))


@sentence.register
def _(event: cast.PlayerNamed, table: Table) -> Phrase:
    return ended([named(table.entry(event.who)), " is now played by ", Span("name", event.player)])


@folds
def _(event: cast.AspectAdded, table: Table) -> None:
    table.set_aspects(event.who, table.aspects_of(event.who) | {aspect.id: aspect.name for aspect in event.aspects})


@sentence.register
def _(event: cast.AspectAdded, table: Table) -> Phrase:
    added = [*_change(table, event.who, "gains", "New for"), *aspects(each.name for each in event.aspects)]
    return ended([*added, *filter(None, [with_invokes(event.invokes, is_boost=event.boost)])])


@sentence.register
def _(event: cast.InvokesAdded, table: Table) -> Phrase:
    added, left = count(event.invokes, "free invoke", spell=True), free_invokes_on(table, event.aspect).left
    return ended(
        [
            f"{added.capitalize()} on ",
            emphasis(event.was),
            *([f", which now has {left}"] if left > event.invokes else []),
        ]
    )


@folds
def _(event: cast.AspectDropped, table: Table) -> None:
    aspects = dict(table.aspects_of(event.who))
    del aspects[event.aspect]
    table.set_aspects(event.who, aspects)


@sentence.register
def _(event: cast.AspectDropped, table: Table) -> Phrase:
    return ended([*_change(table, event.who, "loses", "No longer true of"), emphasis(event.was)])


@folds
def _(event: cast.AspectRenamed, table: Table) -> None:
    table.set_aspects(event.who, table.aspects_of(event.who) | {event.aspect: event.name})


@sentence.register
def _(event: cast.AspectRenamed, table: Table) -> Phrase:
    owner = named(table.entry(event.who)) if isinstance(event.who, int) else f"The {event.who or 'scene'}"
    return ended([owner, "'s ", emphasis(event.was), " becomes ", emphasis(event.name)])


def _joiner(event: cast.CharacterJoined) -> Entry:
    aspects = {aspect.id: aspect.name for aspect in event.aspects}
    return Entry(event.who, "npc" if event.npc else "pc", event.name, "present", aspects, event.player)


def _change(table: Table, who: AspectOwner, verb: str, lead: str) -> Phrase:
    if not isinstance(who, int):
        return [f"The {who or 'scene'} {verb} "]
    owner = table.entry(who)
    return [*subject(owner, verb, lead), " " if owner.kind == "pc" else ": "]


class Cast(Topic):
    """The characters' own rows, which every topic's traits add to, are drawn by `reports/board.py`."""

    events = cast
    follows = (rolls.AspectInvoked, sheets.HitTaken)

    def rows(self, known: Unveiled) -> Iterator[TableRow]:
        if known.table.aspects:
            yield TableRow("a3", ["Game"], aspects_in_a_row(known.table.aspects, known))
        free = [
            marked([emphasis(name), " boost" if each.is_boost else f" ×{each.left}"], is_secret=is_secret)
            for _, name, each, is_secret in _free_invokes(known)
        ]
        if free:
            yield TableRow("c0", ["Free invokes"], joined(" · ", free))

    def data(self, known: Unveiled) -> Json:
        free = [
            {"aspect": name, "count": each.left, "boost": each.is_boost} | ({"secret": True} if is_secret else {})
            for _, name, each, is_secret in _free_invokes(known)
        ]
        return aspects_data(known.table.aspects, known) | {"free_invokes": free}

    def at_hand(self, table: Table) -> set[CharacterId]:
        return set(npcs_in_scene(table))

    def page(self, known: Unveiled) -> Json:
        latest = list(free_invokes(known.public).items())[-_MOST_ON_A_PAGE:]
        return {
            "aspects": aspects_for_page(known.table.aspects, known),
            "free_invokes": {id: {"count": each.left, "is_boost": each.is_boost} for id, each in latest},
            "in_scene": npcs_in_scene(known.public),
        }


def _free_invokes(known: Unveiled) -> Iterator[tuple[AspectId, str, FreeInvokes, bool]]:
    """Yields each aspect that has any, with its name, and whether a secret move gave them."""
    for id, free in free_invokes(known.table).items():
        yield id, known.table.aspects_of(free.who)[id], free, free != free_invokes_on(known.public, id)


TOPIC = Cast()
