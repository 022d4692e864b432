from events import limits
from events.errors import Illegal, Invalid
from events.handlers import Handlers
from events.text import fold, spelling
from events.types import cast
from events.types.base import AspectId, CharacterId, EntryId, Event
from events.types.rolls import PointsTransferred
from journal.moves.chance import Chance
from projections.game.notebook import Aspects, Entry
from projections.game.state import Table

RULES = Handlers[list[Event]]()
# Moves use these words where a character's name could stand.
RESERVED = ("gm", "pool", "scene", "session", "table", "vs")


@RULES.on
def name_gm(table: Table, event: cast.GmNamed, chance: Chance) -> list[Event]:
    if table.gm and not event.change:
        raise Illegal(f"{table.gm} is already the GM.", "To replace them, add --change. To narrate, use `tell`.")
    return [event]


@RULES.on
def join(table: Table, event: cast.CharacterJoined, chance: Chance) -> list[Event]:
    require_room_at(table)
    require_free_name(table, event.name, character=True)
    require_distinct([aspect.name for aspect in event.aspects])
    return [event] if event.npc else [event, *allowance_for(table, event.who)]


@RULES.on
def name_player(table: Table, event: cast.PlayerNamed, chance: Chance) -> list[Event]:
    if character(table, event.who).npc:
        raise Illegal(f"{table.name(event.who)} is an NPC, and only a PC has a player.")
    return [event]


@RULES.on
def add_aspect(table: Table, event: cast.AspectAdded, chance: Chance) -> list[Event]:
    require_distinct([*aspects_of(table, event.who).values(), *(aspect.name for aspect in event.aspects)])
    return [event]


@RULES.on
def drop_aspect(table: Table, event: cast.AspectDropped, chance: Chance) -> list[Event]:
    return [event.model_copy(update={"was": aspect_in(aspects_of(table, event.who), event.aspect)})]


@RULES.on
def rename_aspect(table: Table, event: cast.AspectRenamed, chance: Chance) -> list[Event]:
    aspects = aspects_of(table, event.who)
    was = aspect_in(aspects, event.aspect)
    require_distinct(list((aspects | {event.aspect: event.name}).values()))
    return [event.model_copy(update={"was": was})]


def newcomer(table: Table, who: CharacterId, name: str | None, chance: Chance) -> list[Event]:
    """The NPC, if any, who joins in the middle of another move."""
    return join(table, cast.CharacterJoined(who=who, name=name, npc=True), chance) if name else []


def allowance_for(table: Table, who: CharacterId) -> list[Event]:
    if not table.session.open or not table.allowance:
        return []
    return [PointsTransferred(source="session", target=who, points=table.allowance, reason="allowance")]


def character(table: Table, who: CharacterId) -> Entry:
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


def require_room_at(table: Table) -> None:
    if len(table.characters) >= limits.CHARACTERS:
        raise Invalid(f"The table holds at most {limits.CHARACTERS:,} characters.", "Make room with `retire WHO`.")


def require_free_name(table: Table, name: str, *, character: bool, own: EntryId | None = None) -> None:
    if character and fold(name) in RESERVED:
        raise Invalid(f"“{name}” is reserved: moves use that word.", f"Choose any name but {', '.join(RESERVED)}.")
    wanted = spelling(name)
    for other in table.entries():
        if other.is_present and other.id != own and spelling(other.name) == wanted:
            more = "`about NAME: TEXT`" + (" or `aspect WHO ASPECT`" if other.is_character else "")
            raise Illegal(f"{other.name} is already in the story.", f"Choose another name, or add to it with {more}.")


def require_room_for(aspects: int) -> None:
    if aspects > limits.ASPECTS:
        raise Invalid(
            f"A character or scene has at most {limits.ASPECTS} aspects.", "Drop one with `aspect WHO ASPECT --drop`."
        )


def require_distinct(aspects: list[str]) -> None:
    require_room_for(len(aspects))
    seen = set()
    for name in aspects:
        if spelling(name) in seen:
            raise Illegal(f"The aspect “{name}” would be there twice.", "Once is enough.")
        seen.add(spelling(name))
