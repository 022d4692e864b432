"""Entries, the notebook that keeps them over the years, and the GM's secrets. All are values."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from events.types.base import AspectId, CharacterId, EntryId

Aspects = dict[AspectId, str]
Kind = Literal["pc", "npc", "place", "item", "thread", "clock"]
Status = Literal["present", "away", "dead", "retired", "open", "resolved"]
_IDS_TO_A_PAGE = 2_000


class Counter(NamedTuple):
    name: str
    value: int
    maximum: int | None = None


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
    counters: tuple[Counter, ...] = ()
    size: int = 0  # a clock's segments
    filled: int = 0
    picture: str | None = None  # its portrait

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


class Page:
    """Entries with nearby ids. Snapshots share the pages that have not changed, so they stay small."""

    def __init__(self, entries: dict[EntryId, Entry]) -> None:
        self.entries = entries
        self.checksum = ""  # set by the first snapshot that holds it

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and self.entries == other.entries


@dataclass(frozen=True)
class Notebook:
    pages: dict[int, Page] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Entry]:
        return (entry for page in self.pages.values() for entry in page.entries.values())

    def get(self, id: EntryId) -> Entry | None:
        page = self.pages.get(id // _IDS_TO_A_PAGE)
        return page.entries.get(id) if page else None

    def holding(self, entry: Entry) -> "Notebook":
        return self._changed(entry.id, {entry.id: entry})

    def without(self, id: EntryId) -> "Notebook":
        return self._changed(id, {}) if self.get(id) else self

    def _changed(self, id: EntryId, new: dict[EntryId, Entry]) -> "Notebook":
        number = id // _IDS_TO_A_PAGE
        old = self.pages[number].entries if number in self.pages else {}
        entries = {key: entry for key, entry in old.items() if key != id} | new
        pages = self.pages | {number: Page(dict(sorted(entries.items())))}
        return Notebook({key: pages[key] for key in sorted(pages) if pages[key].entries})


class SecretAspect(NamedTuple):
    move: int
    who: CharacterId | None
    scene: int  # if `who` is None, the scene that it was meant for
    name: str


class Secrets(NamedTuple):
    """What is prepared and not yet revealed. Words stay in the log, so that this stays small."""

    entries: dict[EntryId, Entry]
    aspects: dict[AspectId, SecretAspect]  # those added by `aspect --secret`
    facts: dict[int, EntryId]  # by the move that noted them
    holders: dict[EntryId, CharacterId]  # revealed items whose holder is still secret
    revealed: dict[int, int]  # each revealed move, and the move that revealed it
    portraits: dict[int, tuple[EntryId, str]]  # by the move that gave them


EMPTY = Notebook()
NO_SECRETS = Secrets({}, {}, {}, {}, {}, {})
