from events import cast
from events.handlers import Handlers
from projections.table.state import Character, Table

FOLDS = Handlers[None]()


@FOLDS.on
def gm_named(table: Table, event: cast.GmNamed) -> None:
    table.gm = event.name


@FOLDS.on
def character_joined(table: Table, event: cast.CharacterJoined) -> None:
    aspects = {aspect.id: aspect.name for aspect in event.aspects}
    table.characters[event.who] = Character(event.who, event.name, event.npc, event.player, aspects)


@FOLDS.on
def aspect_added(table: Table, event: cast.AspectAdded) -> None:
    table.aspects_of(event.who)[event.aspect] = event.name


@FOLDS.on
def aspect_dropped(table: Table, event: cast.AspectDropped) -> None:
    del table.aspects_of(event.who)[event.aspect]


@FOLDS.on
def aspect_renamed(table: Table, event: cast.AspectRenamed) -> None:
    table.aspects_of(event.who)[event.aspect] = event.name


@FOLDS.on
def character_renamed(table: Table, event: cast.CharacterRenamed) -> None:
    table.characters[event.who].name = event.name


@FOLDS.on
def character_retired(table: Table, event: cast.CharacterRetired) -> None:
    mentioned = {side.who for roll in table.rolls.values() for side in roll.sides}
    player = table.dilemma.player if table.dilemma else None
    table.retired = {who: name for who, name in table.retired.items() if who in mentioned or who == player}
    table.retired[event.who] = table.characters.pop(event.who).name
