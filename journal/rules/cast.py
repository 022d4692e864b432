from collections.abc import Iterable

from events import cast, limits
from events.base import AspectId, CharacterId, Event
from events.errors import Illegal, Invalid
from events.handlers import Handlers
from events.rolls import PointsTransferred
from events.text import fold
from journal.rules.chance import Chance
from projections.table.state import Aspects, Character, Table

RULES = Handlers[list[Event]]()
RESERVED = ("gm", "pool", "scene", "session", "table", "vs")


@RULES.on
def name_gm(table: Table, event: cast.GmNamed, chance: Chance) -> list[Event]:
    if table.gm and not event.change:
        raise Illegal(f"{table.gm} is already the GM.", "To replace them, add --change. To narrate, use `tell`.")
    return [event]


@RULES.on
def join(table: Table, event: cast.CharacterJoined, chance: Chance) -> list[Event]:
    if event.npc and not table.gm:
        raise Illegal("NPCs need a GM.", "Name one with `gm NAME`, or add the character with `pc`.")
    if len(table.characters) >= limits.CHARACTERS:
        raise Invalid(f"The table holds at most {limits.CHARACTERS:,} characters.", "Make room with `retire WHO`.")
    _require_free_name(event.name, table.characters.values())
    _require_distinct([aspect.name for aspect in event.aspects])
    if event.npc or not table.session.open or not table.allowance:
        return [event]
    return [event, PointsTransferred(source="session", target=event.who, points=table.allowance, reason="allowance")]


@RULES.on
def add_aspect(table: Table, event: cast.AspectAdded, chance: Chance) -> list[Event]:
    _require_distinct([*aspects_of(table, event.who).values(), event.name])
    return [event]


@RULES.on
def drop_aspect(table: Table, event: cast.AspectDropped, chance: Chance) -> list[Event]:
    return [event.model_copy(update={"was": aspect_in(aspects_of(table, event.who), event.aspect)})]


@RULES.on
def rename_aspect(table: Table, event: cast.AspectRenamed, chance: Chance) -> list[Event]:
    aspects = aspects_of(table, event.who)
    was = aspect_in(aspects, event.aspect)
    _require_distinct(list((aspects | {event.aspect: event.name}).values()))
    return [event.model_copy(update={"was": was})]


@RULES.on
def rename(table: Table, event: cast.CharacterRenamed, chance: Chance) -> list[Event]:
    was = character(table, event.who).name
    _require_free_name(event.name, (each for each in table.characters.values() if each.id != event.who))
    return [event.model_copy(update={"was": was})]


@RULES.on
def retire(table: Table, event: cast.CharacterRetired, chance: Chance) -> list[Event]:
    leaving = character(table, event.who)
    if table.open_roll_of(event.who):
        raise Illegal(f"{leaving.name} is in an open roll.", "Close it first with `outcome`.")
    if not leaving.points:
        return [event]
    return [event, PointsTransferred(source=event.who, target="session", points=leaving.points, reason="retire")]


def character(table: Table, who: CharacterId) -> Character:
    if who not in table.characters:
        raise Illegal("Its character is not on the table.")
    return table.characters[who]


def aspects_of(table: Table, who: CharacterId | None) -> Aspects:
    if who is not None:
        return character(table, who).aspects
    if table.scene is None:
        raise Illegal("There is no scene yet.", "Start one with `scene TITLE`.")
    return table.scene.aspects


def aspect_in(aspects: Aspects, aspect: AspectId) -> str:
    if aspect not in aspects:
        raise Illegal("Its aspect is not there to be used.")
    return aspects[aspect]


def _require_free_name(name: str, others: Iterable[Character]) -> None:
    folded = fold(name)
    if folded in RESERVED:
        raise Invalid(f"“{name}” is reserved: moves use that word.", f"Choose any name but {', '.join(RESERVED)}.")
    for other in others:
        if fold(other.name) == folded:
            raise Illegal(
                f"{other.name} is already on the table.", "Choose another name, or add to them with `aspect`."
            )


def require_room_for(aspects: int) -> None:
    if aspects > limits.ASPECTS:
        raise Invalid(f"A character or scene has at most {limits.ASPECTS} aspects.", "Drop one with `aspect --drop`.")


def _require_distinct(aspects: list[str]) -> None:
    require_room_for(len(aspects))
    seen = set()
    for name in aspects:
        if fold(name) in seen:
            raise Illegal(f"The aspect “{name}” would be there twice.", "Once is enough.")
        seen.add(fold(name))
