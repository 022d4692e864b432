"""Characters and aspects: how each event changes the table, and how it is worded."""

from events.types import cast
from events.types.base import CharacterId
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.topic import Topic
from projections.table.wording import ended, named, sentence, subject, with_aspects
from projections.text.phrases import Phrase, Span, aspects, emphasis, strong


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
    return ended([*_change(table, event.who, "gains", "New for"), *aspects(each.name for each in event.aspects)])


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
    owner = "The scene" if event.who is None else named(table.entry(event.who))
    return ended([owner, "'s ", emphasis(event.was), " becomes ", emphasis(event.name)])


def _joiner(event: cast.CharacterJoined) -> Entry:
    aspects = {aspect.id: aspect.name for aspect in event.aspects}
    return Entry(event.who, "npc" if event.npc else "pc", event.name, "present", aspects, event.player)


def _change(table: Table, who: CharacterId | None, verb: str, lead: str) -> Phrase:
    if who is None:
        return [f"The scene {verb} "]
    owner = table.entry(who)
    return [*subject(owner, verb, lead), ": " if owner.npc else " "]


class Cast(Topic):
    """Its rows are the characters', which every topic's traits add to. `reports/board.py` draws them."""

    events = cast


TOPIC = Cast()
