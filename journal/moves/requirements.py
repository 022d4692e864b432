"""What many rules require of characters, names and aspects. Each refuses, with its reason, if it is not so."""

from events import limits
from events.errors import Illegal, Invalid
from events.text import simplified, spelling
from events.types.base import AspectId, AspectOwner, CharacterId, EntryId
from journal.syntax.names import RESERVED
from projections.table.notebook import Aspects, Entry
from projections.table.seats import BLANK
from projections.table.state import Table


def every_pc(table: Table) -> list[Entry]:
    """Returns the PCs who are present, and refuses if there are none."""
    if not table.pcs:
        raise Illegal("No PC is present.", "Add one with `pc NAME / ASPECT`.")
    return table.pcs


def character(table: Table, who: CharacterId) -> Entry:
    if who not in table.characters:
        raise Illegal("Its character is not on the table.")
    return table.characters[who]


def owned(table: Table, who: AspectOwner) -> Aspects:
    if not table.can_have_aspects(who):
        if who is None:
            raise Illegal("There is no scene yet.", "Start one with `scene TITLE`.")
        raise Illegal("Its character is not on the table.")
    return table.aspects_of(who)


def require_fate(table: Table, what: str) -> None:
    if not table.rule_set.is_fate:
        raise Illegal(
            f"{what} belongs to Fate, and this table plays the light rules.",
            "The GM can choose accelerated, condensed or core, with the --rules of `session`.",
        )


def aspect_in(aspects: Aspects, aspect: AspectId) -> str:
    if aspect not in aspects:
        raise Illegal("Its aspect is not there to be used.")
    return aspects[aspect]


def require_room_at(table: Table) -> None:
    if len(table.characters) >= limits.CHARACTERS:
        raise Invalid(f"The table holds at most {limits.CHARACTERS:,} characters.", "Make room with `retire WHO`.")


def require_free_name(
    table: Table, name: str, *, character: bool, own: EntryId | None = None, scene: bool = False
) -> None:
    """A staged `scene` may have the name of anything but another."""
    if name is BLANK:
        return
    if character and simplified(name) in RESERVED:
        raise Invalid(f"“{name}” is reserved: moves use that word.", f"Choose any name but {', '.join(RESERVED)}.")
    wanted = spelling(name)
    for other in table.entries_mentioning(simplified(name)):
        is_rival = other.is_present and other.id != own and (other.kind == "scene") == scene
        if is_rival and wanted in map(spelling, (other.name, *other.aliases)):
            more = "`about NAME: TEXT`" + (" or `aspect WHO ASPECT`" if other.is_character else "")
            called = "" if spelling(other.name) == wanted else f", and is called {name}"
            raise Illegal(
                f"{other.name} is already in the story{called}.", f"Choose another name, or add to it with {more}."
            )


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
