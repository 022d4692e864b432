from events import cast
from events.base import CharacterId
from events.handlers import Handlers
from projections.phrases import Phrase, aspects, emphasis, stop, strong
from projections.table.state import Table

SENTENCES = Handlers[Phrase]()


@SENTENCES.on
def gm_named(table: Table, event: cast.GmNamed) -> Phrase:
    return [strong(event.name), " is the GM."]


@SENTENCES.on
def character_joined(table: Table, event: cast.CharacterJoined) -> Phrase:
    role = " as an NPC" if event.npc else f", played by {event.player}" if event.player else ""
    if not event.aspects:
        return [strong(event.name), f" joins{role}."]
    own = [each.name for each in event.aspects]
    return [strong(event.name), f" joins{role}: ", *aspects(own), stop(own[-1])]


@SENTENCES.on
def aspect_added(table: Table, event: cast.AspectAdded) -> Phrase:
    added = [each.name for each in event.aspects]
    return [_owner(table, event.who), " gains ", *aspects(added), stop(added[-1])]


@SENTENCES.on
def aspect_dropped(table: Table, event: cast.AspectDropped) -> Phrase:
    return [_owner(table, event.who), " loses ", emphasis(event.was), stop(event.was)]


@SENTENCES.on
def aspect_renamed(table: Table, event: cast.AspectRenamed) -> Phrase:
    owner = _owner(table, event.who)
    return [f"{owner}'s ", emphasis(event.was), " becomes ", emphasis(event.name), stop(event.name)]


@SENTENCES.on
def player_named(table: Table, event: cast.PlayerNamed) -> Phrase:
    return [f"{table.name(event.who)} is now played by {event.player}", stop(event.player)]


def _owner(table: Table, who: CharacterId | None) -> str:
    return "The scene" if who is None else table.name(who)
