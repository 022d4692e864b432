from events import limits
from events.errors import Illegal, Invalid
from events.handlers import Handlers
from events.types import entries
from events.types.base import EntryId, Event
from events.types.rolls import PointsTransferred
from journal.moves.chance import Chance
from journal.rules.cast import allowance_for, character, require_free_name, require_room_at
from projections.game.notebook import Entry
from projections.game.state import Table

RULES = Handlers[list[Event]]()


@RULES.on
def make(table: Table, event: entries.EntryMade, chance: Chance) -> list[Event]:
    if sum(entry.is_present for entry in table.notebook) >= limits.ENTRIES:
        raise Invalid(
            f"A story holds at most {limits.ENTRIES:,} places, items and open threads.", "Make room with `retire NAME`."
        )
    require_free_name(table, event.name, character=False)
    if event.holder is not None:
        if event.kind != "item":
            raise Illegal("Only an item has a holder.")
        character(table, event.holder)
    return [event]


@RULES.on
def note_fact(table: Table, event: entries.FactNoted, chance: Chance) -> list[Event]:
    _entry(table, event.who)
    return [event]


@RULES.on
def give_item(table: Table, event: entries.ItemGiven, chance: Chance) -> list[Event]:
    item = _present(table, event.item)
    if item.kind != "item":
        raise Illegal(f"{item.name} is not an item.")
    if item.holder != event.source:
        holder = table.name(item.holder) if item.holder else "nobody, so it is given from `scene`"
        raise Illegal(f"{item.name} is held by {holder}.", "Name its holder first: `give FROM TO ITEM`.")
    if event.target == event.source:
        raise Illegal(f"{item.name} would stay where it is.", "Name two different holders: `give FROM TO ITEM`.")
    if event.target is not None:
        character(table, event.target)
    return [event]


@RULES.on
def resolve(table: Table, event: entries.ThreadResolved, chance: Chance) -> list[Event]:
    if (thread := _present(table, event.who)).kind != "thread":
        raise Illegal(f"{thread.name} is not a thread.")
    return [event]


@RULES.on
def rename(table: Table, event: entries.EntryRenamed, chance: Chance) -> list[Event]:
    entry = _entry(table, event.who)
    require_free_name(table, event.name, character=entry.is_character, own=entry.id)
    return [event.model_copy(update={"was": entry.name})]


@RULES.on
def retire(table: Table, event: entries.EntryRetired, chance: Chance) -> list[Event]:
    leaving = _present(table, event.who)
    if event.why != "retired" and not leaving.is_character:
        raise Illegal(f"{leaving.name} is not a character.", f"Leave out --{event.why}.")
    if table.open_roll_of(event.who):
        raise Illegal(f"{leaving.name} is in an open roll.", "Close it first with `outcome WHO`.")
    if not leaving.points:
        return [event]
    return [event, PointsTransferred(source=event.who, target="session", points=leaving.points, reason="retire")]


@RULES.on
def bring_back(table: Table, event: entries.EntryReturned, chance: Chance) -> list[Event]:
    entry = _entry(table, event.who)
    if entry.is_present:
        raise Illegal(f"{entry.name} has not left.")
    require_free_name(table, entry.name, character=entry.is_character)
    if entry.is_character:
        require_room_at(table)
    if entry.kind != "pc":
        return [event]
    if entry.left_in != table.sessions[table.session.number]:
        return [event, *allowance_for(table, entry.id)]
    kept = PointsTransferred(source="session", target=entry.id, points=entry.points, reason="return")
    return [event, kept] if entry.points else [event]


def _entry(table: Table, id: EntryId) -> Entry:
    if not table.has(id):
        raise Illegal("What it names is not in the story.")
    return table.entry(id)


def _present(table: Table, id: EntryId) -> Entry:
    entry = _entry(table, id)
    if not entry.is_present:
        raise Illegal(f"{entry.name} is already {entry.status}.")
    return entry
