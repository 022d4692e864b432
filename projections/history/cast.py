from events import cast
from events.base import CharacterId
from events.handlers import Handlers
from projections.history.naming import ended, named, subject, with_aspects
from projections.phrases import Phrase, Span, aspects, emphasis, strong
from projections.table.cast import joiner
from projections.table.state import Table

SENTENCES = Handlers[Phrase]()


@SENTENCES.on
def gm_named(table: Table, event: cast.GmNamed) -> Phrase:
    return [strong(event.name), " is the GM."]


@SENTENCES.on
def character_joined(table: Table, event: cast.CharacterJoined) -> Phrase:
    joining = joiner(event)
    role: Phrase = [", an NPC"] if event.npc else [", played by ", Span("name", event.player)] if event.player else []
    return ended(with_aspects([*subject(joining, "joins", "Enter", "strong"), *role], joining))


@SENTENCES.on
def aspect_added(table: Table, event: cast.AspectAdded) -> Phrase:
    return ended([*_change(table, event.who, "gains", "New for"), *aspects(each.name for each in event.aspects)])


@SENTENCES.on
def aspect_dropped(table: Table, event: cast.AspectDropped) -> Phrase:
    return ended([*_change(table, event.who, "loses", "No longer true of"), emphasis(event.was)])


@SENTENCES.on
def aspect_renamed(table: Table, event: cast.AspectRenamed) -> Phrase:
    owner = "The scene" if event.who is None else named(table.entry(event.who))
    return ended([owner, "'s ", emphasis(event.was), " becomes ", emphasis(event.name)])


@SENTENCES.on
def player_named(table: Table, event: cast.PlayerNamed) -> Phrase:
    return ended([named(table.entry(event.who)), " is now played by ", Span("name", event.player)])


def _change(table: Table, who: CharacterId | None, verb: str, lead: str) -> Phrase:
    if who is None:
        return [f"The scene {verb} "]
    owner = table.entry(who)
    return [*subject(owner, verb, lead), ": " if owner.npc else " "]
