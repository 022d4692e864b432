"""Where things stand at the end of a session: what the next one needs."""

from collections.abc import Iterable, Sequence

from events.types import cast, entries
from events.types.base import CharacterId, EntryId, Event
from projections.prose.asides import in_a_list, says
from projections.prose.introductions import before
from projections.prose.names import Names, is_one, the, whole
from projections.prose.strands import Order, Strand
from projections.prose.voice import Voice
from projections.table.notebook import Aspects, Entry
from projections.table.state import Table
from projections.text.capitals import ended
from projections.text.phrases import Phrase, emphasis, listed

# A list longer than this is given whole only after the last session, or a recap would grow with its square.
_MOST_REPEATED = 12
_LISTS = ("dead", "away", "open", "held", "clock", "having")
_FATES = {"dead": ("is dead", "Dead: "), "away": ("is away", "Away: "), "retired": ("has left", "Gone: ")}
_ASPECT_CHANGES = (cast.AspectAdded, cast.AspectDropped, cast.AspectRenamed)


class Standing:
    def __init__(self, voice: Voice, strands: Sequence[Strand]) -> None:
        self._voice, self._strands = voice, strands
        self._lists: dict[str, set[EntryId]] = {name: set() for name in _LISTS}
        self._begin()

    def _begin(self) -> None:
        self._changed: set[EntryId] = set()
        self._aspects_were: dict[CharacterId, Aspects] = {}
        self._left: dict[EntryId, None] = {}

    def file(self, entry: Entry) -> None:
        """Puts the entry in the lists where it now belongs, and takes it out of the others."""
        places: list[str] = ["held" if entry.holder and entry.is_present else entry.status]
        places = ["clock"] if entry.size and entry.is_present else places
        places += ["having"] if entry.is_present and self._belongings(entry) else []
        for name, ids in self._lists.items():
            if name in places:
                ids.add(entry.id)
            else:
                ids.discard(entry.id)

    def add(self, table: Table, event: Event, changed: Iterable[EntryId]) -> None:
        if isinstance(event, _ASPECT_CHANGES) and isinstance(event.who, int) and event.who not in self._aspects_were:
            self._aspects_were[event.who] = before(table.entry(event.who), event).aspects
        if isinstance(event, entries.EntryRetired):
            self._left[event.who] = None
        for id in changed:
            self._changed.add(id)
            self.file(table.entry(id))

    def close(self, table: Table, *, last: bool) -> list[Phrase]:
        """Returns where things stand after the session that is over, and starts afresh for the next."""
        shown = [self._listed(table, name, last=last) for name in _LISTS]
        dead, away, threads, items, clocks, having = shown
        held: dict[CharacterId, list[Entry]] = {}
        for item in items:
            held.setdefault(item.holder or 0, []).append(item)
        left = [id for id in self._left if table.entry(id).kind == "pc"]
        ids = {*held, *self._aspects_were, *left, *(each.id for each in (*having, *away, *dead))}
        people = sorted(map(table.entry, ids), key=lambda each: (not each.is_present, each.npc, each.id))
        with_belongings = {each.id for each in having}
        placed = [
            *((Order.PEOPLE, self._of(each, held.get(each.id, []), each.id in with_belongings)) for each in people),
            *((Order.CLOCKS, stands_at(clock)) for clock in clocks),
            *((Order.THREADS, still_open(thread, self._voice.names)) for thread in threads),
            *(line for strand in self._strands for line in strand.standing(table)),
        ]
        lines = [phrase for _, phrase in sorted(placed, key=lambda line: line[0])]
        if list(map(len, shown)) != list(map(len, self._lists.values())):
            lines.append(["The rest is as it was."])
        self._begin()
        return [line for line in lines if line]

    def _belongings(self, entry: Entry) -> list[Phrase]:
        return [thing for strand in self._strands for thing in strand.belongings(entry)]

    def _listed(self, table: Table, name: str, *, last: bool) -> list[Entry]:
        ids = self._lists[name]
        shown = ids if last or len(ids) <= _MOST_REPEATED else ids.intersection(self._changed)
        return [table.entry(id) for id in sorted(shown)]

    def _of(self, owner: Entry, items: list[Entry], has_belongings: bool) -> Phrase:
        """Returns the sentence about one character."""
        names, now = self._voice.names, owner.aspects
        were = now if owner.status in ("dead", "retired") else self._aspects_were.get(owner.id, now)
        has: list[Phrase] = list(map(the, items))
        has += self._belongings(owner) if has_belongings else []
        # A consequence is an aspect, and among their belongings already.
        told = {thing[0] for thing in has}
        now = {id: name for id, name in now.items() if emphasis(name) not in told}
        were = {id: name for id, name in were.items() if id in now or id not in owner.aspects}
        new: list[Phrase] = [[emphasis(name)] for id, name in now.items() if id not in were]
        new += (
            [emphasis(now[id]), " in place of ", emphasis(was)] for id, was in were.items() if now.get(id, was) != was
        )
        has += [["the aspects " if len(new) > 1 else "the aspect ", *listed(new)]] if new else []
        lost = in_a_list(name for id, name in were.items() if id not in now)
        but: Phrase = [", but no longer ", *lost] if lost else []
        if owner.status in _FATES:
            fate = says(owner, names, *_FATES[owner.status])
            return ended(
                [*fate, ", and still has " if is_one(owner) else ", with ", *listed(has), *but] if has else fate
            )
        if has:
            return ended([*says(owner, names, "has ", "With ", ": "), *listed(has), *but])
        return lost and ended([*says(owner, names, "no longer has ", "No longer true of ", ": "), *lost])


def stands_at(clock: Entry) -> Phrase:
    return [whole(clock), " is full." if clock.filled == clock.size else f" stands at {clock.filled} of {clock.size}."]


def still_open(thread: Entry, names: Names) -> Phrase:
    return ended(["Still open: ", names.called(thread)])
