from events import cast
from events.handlers import Handlers
from projections.table.notebook import Entry
from projections.table.state import Table

FOLDS = Handlers[None]()


def joiner(event: cast.CharacterJoined) -> Entry:
    aspects = {aspect.id: aspect.name for aspect in event.aspects}
    return Entry(event.who, "npc" if event.npc else "pc", event.name, "present", aspects, event.player)


@FOLDS.on
def gm_named(table: Table, event: cast.GmNamed) -> None:
    table.gm = event.name


@FOLDS.on
def character_joined(table: Table, event: cast.CharacterJoined) -> None:
    table.put(joiner(event))


@FOLDS.on
def player_named(table: Table, event: cast.PlayerNamed) -> None:
    table.put(table.entry(event.who)._replace(player=event.player))


@FOLDS.on
def aspect_added(table: Table, event: cast.AspectAdded) -> None:
    table.set_aspects(event.who, table.aspects_of(event.who) | {aspect.id: aspect.name for aspect in event.aspects})


@FOLDS.on
def aspect_dropped(table: Table, event: cast.AspectDropped) -> None:
    aspects = dict(table.aspects_of(event.who))
    del aspects[event.aspect]
    table.set_aspects(event.who, aspects)


@FOLDS.on
def aspect_renamed(table: Table, event: cast.AspectRenamed) -> None:
    table.set_aspects(event.who, table.aspects_of(event.who) | {event.aspect: event.name})
