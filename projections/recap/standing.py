"""Where things stand at the end of a session: what the next one needs."""

from events.types import cast, dilemma, entries
from events.types.base import CharacterId, EntryId, Event
from events.types.ids import entries_in
from events.types.tallies import Counted
from projections.game.dilemma import is_price
from projections.game.notebook import Aspects, Entry
from projections.game.state import Dilemma, Table
from projections.phrases import Phrase, Span, count, emphasis, listed
from projections.recap.asides import in_a_list, kept, says
from projections.recap.capitals import ended
from projections.recap.cast import before
from projections.recap.names import Names, is_one, the, whole
from projections.recap.prose import Voice
from projections.recap.rolls import unfinished

# A list longer than this is given whole only after the last session, or a recap would grow with its square.
_MOST_REPEATED = 12
_LISTS = ("dead", "away", "open", "held", "clock", "counting")
_FATES = {"dead": ("is dead", "Dead: "), "away": ("is away", "Away: "), "retired": ("has left", "Gone: ")}
_ASPECT_CHANGES = (cast.AspectAdded, cast.AspectDropped, cast.AspectRenamed)


class Standing:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._lists: dict[str, dict[EntryId, None]] = {name: {} for name in _LISTS}
        self._begin()

    def _begin(self) -> None:
        self._changed: dict[EntryId, None] = {}
        self._aspects_were: dict[CharacterId, Aspects] = {}
        self._left: dict[EntryId, None] = {}
        self._prices: list[str] = []
        self._lost: dict[str, Dilemma] = {}  # by goal

    def file(self, entry: Entry) -> None:
        """Puts the entry in the lists where it now belongs, and takes it out of the others."""
        places: list[str] = ["held" if entry.holder and entry.is_present else entry.status]
        places = ["clock"] if entry.size and entry.is_present else places
        places += ["counting"] if entry.counters and entry.is_present else []
        for name, ids in self._lists.items():
            if name in places:
                ids[entry.id] = None
            else:
                ids.pop(entry.id, None)

    def add(self, table: Table, event: Event) -> None:
        if isinstance(event, dilemma.CardMove):
            self._lost.pop(table.game.goal.lower(), None)
            if table.game.status in ("too_complex", "conceded"):
                self._lost[table.game.goal.lower()] = table.game
            if is_price(event):
                self._prices.append(event.words)
            return
        if isinstance(event, _ASPECT_CHANGES) and event.who and event.who not in self._aspects_were:
            self._aspects_were[event.who] = before(table.entry(event.who), event).aspects
        if isinstance(event, entries.EntryRetired):
            self._left[event.who] = None
        for id in entries_in(event)[: None if isinstance(event, Counted) else 1]:
            self._changed[id] = None
            self.file(table.entry(id))

    def close(self, table: Table, *, last: bool) -> list[Phrase]:
        """Returns where things stand after the session that is over, and starts afresh for the next."""
        shown = [self._listed(table, name, last=last) for name in _LISTS]
        dead, away, threads, items, clocks, counting = shown
        held: dict[CharacterId, list[Entry]] = {}
        for item in items:
            held.setdefault(item.holder or 0, []).append(item)
        left = [id for id in self._left if table.entry(id).kind == "pc"]
        ids = {*held, *self._aspects_were, *left, *(each.id for each in (*counting, *away, *dead))}
        people = sorted(map(table.entry, ids), key=lambda each: (not each.is_present, each.npc, each.id))
        counted = {each.id for each in counting}
        untold, names = self._prices.count(""), self._voice.names
        noun = "more price" if any(self._prices) else "price"
        lines = [
            *(self._of(each, held.get(each.id, []), each.id in counted) for each in people),
            party_has(table),
            *map(stands_at, clocks),
            *(
                self._voice.after(["Another price: " if place else "A price was paid: "], words)
                for place, words in enumerate(filter(None, self._prices))
            ),
            [f"{count(untold, noun, spell=True).capitalize()} {'were' if untold > 1 else 'was'} paid."]
            if untold
            else [],
            *(unsolved(game, names) for game in (*self._lost.values(), table.in_play) if game),
            *(still_open(thread, names) for thread in threads),
            *(unfinished(table, roll, names) for roll in table.open_rolls),
        ]
        if list(map(len, shown)) != list(map(len, self._lists.values())):
            lines.append(["The rest is as it was."])
        self._begin()
        return [line for line in lines if line]

    def _listed(self, table: Table, name: str, *, last: bool) -> list[Entry]:
        ids = self._lists[name]
        return [table.entry(id) for id in (ids if last or len(ids) <= _MOST_REPEATED else self._changed) if id in ids]

    def _of(self, owner: Entry, items: list[Entry], is_counting: bool) -> Phrase:
        """Returns the sentence about one character."""
        names, now = self._voice.names, owner.aspects
        were = now if owner.status in ("dead", "retired") else self._aspects_were.get(owner.id, now)
        has: list[Phrase] = list(map(the, items))
        has += map(kept, owner.counters if is_counting else ())
        new: list[Phrase] = [[emphasis(name)] for id, name in now.items() if id not in were]
        new += (
            [emphasis(now[id]), " in place of ", emphasis(was)] for id, was in were.items() if now.get(id, was) != was
        )
        has += [["the aspects " if new[1:] else "the aspect ", *listed(new)]] if new else []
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


def party_has(table: Table) -> Phrase:
    return ended(["The party has ", *listed(list(map(kept, table.counters)))]) if table.counters else []


def stands_at(clock: Entry) -> Phrase:
    return [whole(clock), " is full." if clock.filled == clock.size else f" stands at {clock.filled} of {clock.size}."]


def still_open(thread: Entry, names: Names) -> Phrase:
    return ended(["Still open: ", names.called(thread)])


def unsolved(game: Dilemma, names: Names) -> Phrase:
    goal = Span("name", names.title(game.goal))
    if game.status == "playing":
        return ["Still unsolved, with ", count(len(game.layers), "layer", spell=True), " to go: ", *ended([goal])]
    return ended(
        ["Unsolved, and waiting for better tools: " if game.status == "too_complex" else "Left unsolved: ", goal]
    )
