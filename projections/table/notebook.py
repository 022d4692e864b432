"""Entries, and the traits that topics give them. All are values."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter

from events.text import simplified
from events.types.base import AspectId, CharacterId, EntryId
from projections.table.paged import Codec
from projections.text.phrases import Phrase

Aspects = dict[AspectId, str]
Kind = Literal["pc", "npc", "place", "item", "thread", "clock"]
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


Held = TypeVar("Held")
TRAITS: dict[str, "Trait[Any]"] = {}


class Trait(Generic[Held]):
    """Something that a topic keeps of each entry. `table`, `who`, the JSON, the pages and the vault all show it.

    It is as public as the move that set it: one made with --secret sets it only on the GM's table.
    """

    def __init__(
        self,
        key: str,
        kind: Any,
        empty: Held,
        *,
        label: str,
        shown: Callable[[Held], list[Phrase]],
        data: Callable[[Held], object] = lambda value: value,
        has_panel: bool = False,
    ) -> None:
        """`key` names it in JSON, and `kind` is its type. `shown` gives its items in words, and `data` its JSON.

        With `has_panel`, its items name themselves, and the pages draw it from that JSON and not as a line of text.
        """
        self.key, self.label, self.has_panel = key, label, has_panel
        self._kind, self._empty, self._shown, self._data = kind, empty, shown, data
        TRAITS[key] = self

    def of(self, entry: Entry) -> Held:
        value: Held = entry.traits.get(self.key, self._empty)
        return value

    def given(self, entry: Entry, value: Held) -> Entry:
        """Returns the entry with that value."""
        others = {key: kept for key, kept in entry.traits.items() if key != self.key}
        return entry._replace(traits=others if value == self._empty else others | {self.key: value})

    def items(self, entry: Entry) -> list[Phrase]:
        return self._shown(self.of(entry)) if self.key in entry.traits else []

    def data(self, entry: Entry) -> object:
        return self._data(self.of(entry))

    @cached_property
    def adapter(self) -> TypeAdapter[Held]:
        return TypeAdapter(self._kind)


def _with_typed_traits(entry: Entry) -> Entry:
    if not entry.traits:
        return entry
    return entry._replace(traits={key: TRAITS[key].adapter.validate_python(raw) for key, raw in entry.traits.items()})


ENTRIES: Codec[Entry] = Codec(Entry, _with_typed_traits)
