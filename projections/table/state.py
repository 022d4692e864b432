"""The table. Only the fold changes it, in place, since copying per event would triple a replay's time."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import GetPydanticSchema, TypeAdapter

from events.types.base import AspectId, AspectOwner, CharacterId, EntryId, maker_of
from events.types.rolls import Holder
from events.types.story import DiceMode, Rules, SceneSet, SessionEnded, SessionStarted
from projections.table.notebook import ENTRIES, Aspects, Entry, every_name
from projections.table.paged import Paged
from projections.table.rule_sets import RULE_SETS, RuleSet
from projections.table.seats import Seat

_Copied = TypeVar("_Copied")


class Session(NamedTuple):
    number: int = 0
    title: str | None = None
    date: datetime.date = datetime.date.min
    open: bool = False
    played: bool = False


_NO_SESSION = Session()
_EMPTY_NOTEBOOK = Paged(ENTRIES)


class Scene(NamedTuple):
    id: int  # the move that set it
    title: str
    aspects: Aspects


def shallow(value: _Copied) -> _Copied:
    """Returns a shallow copy of a dataclass. Views make one per move, and `copy.copy` takes several times as long."""
    copied = object.__new__(type(value))
    copied.__dict__ = vars(value).copy()
    return copied


Share = TypeVar("Share")
PARTS: dict[str, "Part[Any]"] = {}


class Part(Generic[Share]):
    """A topic's share of the table. No viewer sees any of it, unless `seen_by` says what."""

    def __init__(
        self,
        name: str,
        kind: Any,
        empty: Callable[[], Share],
        *,
        seen_by: Callable[[Share, Seat], Share] | None = None,
        copy: Callable[[Share], Share] = lambda share: share,
    ) -> None:
        """`kind` is its type, for snapshots. A share that the fold changes in place needs `copy`."""
        self.name, self.empty, self.copy = name, empty, copy
        self.seen_by = seen_by or (lambda share, viewer: empty())
        self._kind = kind
        PARTS[name] = self

    def of(self, table: "Table") -> Share:
        share: Share = table.parts[self.name]
        return share

    def set(self, table: "Table", share: Share) -> None:
        table.parts[self.name] = share

    @cached_property
    def adapter(self) -> TypeAdapter[Share]:
        return TypeAdapter(self._kind)


def in_the_open(share: Share, viewer: Seat) -> Share:
    """The `seen_by` of a part that is all public."""
    return share


class Parts(dict[str, Any]):
    """The topics' shares by name. One that nothing has touched yet is empty."""

    def __missing__(self, name: str) -> Any:
        self[name] = share = PARTS[name].empty()
        return share

    def in_use(self) -> dict[str, Any]:
        return {name: self[name] for name in sorted(self) if self[name] != PARTS[name].empty()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parts) and self.in_use() == other.in_use()


_PUBLIC = {"public": True}
_STORED_APART = GetPydanticSchema(lambda _, handler: handler(Any))


def _no_items() -> dict[Any, Any]:
    """Stands in for `dict`, which pydantic takes milliseconds to inspect."""
    return {}


@dataclass
class Table:
    """What every topic builds on. A field reaches a viewer only if it is marked as public."""

    move: int = field(default=0, metadata=_PUBLIC)
    title: str = field(default="", metadata=_PUBLIC)
    gm: str | None = field(default=None, metadata=_PUBLIC)
    allowance: int = field(default=0, metadata=_PUBLIC)
    dice: DiceMode = field(default="rolled", metadata=_PUBLIC)
    pool: int = field(default=0, metadata=_PUBLIC)
    rules: Rules = field(default="light", metadata=_PUBLIC)
    gm_points: int = field(default=0, metadata=_PUBLIC)
    # Those of the whole campaign.
    aspects: Aspects = field(default_factory=_no_items, metadata=_PUBLIC)
    session: Session = field(default=_NO_SESSION, metadata=_PUBLIC)
    # Each session's first move, by its number.
    sessions: dict[int, int] = field(default_factory=_no_items, metadata=_PUBLIC)
    # From `end --cliffhanger` until play resumes.
    cliffhanger: bool = field(default=False, metadata=_PUBLIC)
    scene: Scene | None = field(default=None, metadata=_PUBLIC)
    # Those who are present, in the order of their coming.
    characters: Annotated[dict[CharacterId, Entry], _STORED_APART] = field(default_factory=_no_items, metadata=_PUBLIC)
    # Every other entry.
    notebook: Annotated[Paged[Entry], ENTRIES] = field(default=_EMPTY_NOTEBOOK, metadata=_PUBLIC)
    # What has been worked out from who is in the cast and what they are called, all of which is public. Copies share
    # it until `put` changes that, and gives the changed table a new one.
    cast_cache: dict[object, Any] = field(default_factory=_no_items, metadata=_PUBLIC, compare=False, repr=False)
    parts: Annotated[Parts, _STORED_APART] = field(default_factory=lambda: Parts())

    def copy(self) -> "Table":
        """Returns a copy that later moves leave as it is. Entries and scenes never change, so they are shared."""
        table = shallow(self)
        table.sessions, table.characters = dict(self.sessions), dict(self.characters)
        table.parts = Parts({name: PARTS[name].copy(share) for name, share in self.parts.items()})
        return table

    def entry(self, id: EntryId) -> Entry:
        found = self.characters.get(id) or self.notebook.get(id)
        if found is None:
            raise KeyError(id)
        return found

    def has(self, id: EntryId) -> bool:
        return id in self.characters or id in self.notebook

    def entries(self) -> Iterator[Entry]:
        return chain(self.characters.values(), self.notebook)

    def entries_mentioning(self, letters: str) -> list[Entry]:
        """Returns the entries with those letters in some name, which is quicker than to look at each."""
        if "every name" not in self.cast_cache:
            self.cast_cache["every name"] = [(id, every_name(character)) for id, character in self.characters.items()]
        cast = [self.characters[id] for id, names in self.cast_cache["every name"] if letters in names]
        return [*cast, *self.notebook.mentioning(letters, every_name)]

    def put(self, entry: Entry) -> None:
        """Adds an entry, or replaces it."""
        was, is_in_cast = self.characters.get(entry.id), entry.is_character and entry.is_present
        if is_in_cast and was:
            self.characters[entry.id] = entry
            if (was.names, was.kind, was.player) == (entry.names, entry.kind, entry.player):
                return
        elif is_in_cast:
            self.characters[entry.id], self.notebook = entry, self.notebook.without(entry.id)
        else:
            self.notebook = self.notebook.with_value(entry.id, entry)
            if not self.characters.pop(entry.id, None):
                return
        self.cast_cache = {}

    def set_aspects(self, who: AspectOwner, aspects: Aspects) -> None:
        if isinstance(who, int):
            self.put(self.entry(who)._replace(aspects=aspects))
        elif who == "game":
            self.aspects = aspects
        elif self.scene:
            self.scene = self.scene._replace(aspects=aspects)

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def pcs(self) -> list[Entry]:
        if "pcs" not in self.cast_cache:
            self.cast_cache["pcs"] = [id for id, character in self.characters.items() if character.kind == "pc"]
        return [self.characters[id] for id in self.cast_cache["pcs"]]

    @property
    def clocks(self) -> list[Entry]:
        """The clocks that are not resolved."""
        return self.notebook.where(_is_running)

    def name(self, holder: Holder) -> str:
        if isinstance(holder, str):
            return holder
        return self.entry(holder).name

    def aspects_of(self, who: AspectOwner) -> Aspects:
        if who is None:
            return self.scene.aspects if self.scene else {}
        return self.aspects if who == "game" else self.entry(who).aspects

    def can_have_aspects(self, who: AspectOwner) -> bool:
        if not isinstance(who, int):
            return who == "game" or self.scene is not None
        return who in self.characters or (self.has(who) and self.entry(who).kind == "scene")

    def aspect_owners(self) -> Iterator[AspectOwner]:
        yield None
        yield "game"
        yield from self.characters

    def aspects_in_play(self) -> Aspects:
        return {id: name for who in self.aspect_owners() for id, name in self.aspects_of(who).items()}

    def owner_of(self, aspect: AspectId) -> AspectOwner:
        """Raises `KeyError` for an aspect that is not in play."""
        # Most aspects came with their character, whose id then begins theirs.
        likely = [maker] if (maker := maker_of(aspect)) in self.characters else []
        for who in chain(likely, self.aspect_owners()):
            if aspect in self.aspects_of(who):
                return who
        raise KeyError(aspect)

    def aspect_in_play(self, aspect: AspectId) -> str | None:
        """Returns the aspect's name, if the scene, the game or anyone present has it."""
        try:
            return self.aspect_name(aspect)
        except KeyError:
            return None

    def aspect_name(self, aspect: AspectId) -> str:
        return self.aspects_of(self.owner_of(aspect))[aspect]


SceneBreak = SceneSet | SessionStarted | SessionEnded


def ends_scene(event: SceneBreak, table: Table) -> bool:
    """True unless a cliffhanger keeps the scene. The table may be from before the event or after it."""
    if isinstance(event, SessionEnded):
        return not event.cliffhanger
    return isinstance(event, SceneSet) or not table.cliffhanger


def _is_running(entry: Entry) -> bool:
    return entry.kind == "clock" and entry.is_present
