"""Entries. All are values."""

from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from events.text import simplified
from events.types.base import AspectId, CharacterId, EntryId
from projections.table.paged import Codec

Aspects = dict[AspectId, str]
# Only the GM's table has a scene among its entries, while that is staged.
Kind = Literal["pc", "npc", "place", "item", "thread", "clock", "scene"]
Status = Literal["present", "away", "dead", "retired", "open", "resolved"]


class Entry(NamedTuple):
    id: EntryId
    kind: Kind
    name: str
    status: Status
    aspects: Aspects
    player: str | None = None
    points: int = 0  # for one who has left, those that they left with
    holder: CharacterId | None = None
    formerly: tuple[str, ...] = ()
    left_in: int = 0  # the first move of the session that they left in
    aliases: tuple[str, ...] = ()
    size: int = 0  # a clock's segments
    filled: int = 0
    picture: str | None = None  # its portrait
    traits: dict[str, Any] = {}  # noqa: RUF012 (never changed in place; read it through a `Trait`)

    @property
    def npc(self) -> bool:
        return self.kind == "npc"

    @property
    def is_character(self) -> bool:
        return self.kind in ("pc", "npc")

    @property
    def is_present(self) -> bool:
        return self.status in ("present", "open")

    @property
    def can_be_resolved(self) -> bool:
        return self.kind in ("thread", "clock")

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that it has or had."""
        return self.name, *self.aliases, *self.formerly

    def ticked(self, by: int) -> "Entry":
        return self._replace(filled=max(0, min(self.size, self.filled + by)))

    def renamed(self, name: str) -> "Entry":
        return self._replace(name=name, formerly=tuple(each for each in (*self.formerly, self.name) if each != name))


def every_name(entry: Entry) -> str:
    """Returns all that the entry may be called by, without case or accents."""
    if entry.aliases or entry.formerly or entry.player:
        return simplified("\n".join((*entry.names, entry.player or "")))
    return simplified(entry.name)


def is_present(entry: Entry) -> bool:
    return entry.is_present


# The type of each trait's value, by its key.
TRAIT_TYPES: dict[str, Any] = {}


@cache
def _adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(TRAIT_TYPES[key])


def _with_typed_traits(entry: Entry) -> Entry:
    if not entry.traits:
        return entry
    return entry._replace(traits={key: _adapter(key).validate_python(raw) for key, raw in entry.traits.items()})


ENTRIES: Codec[Entry] = Codec(Entry, _with_typed_traits)
