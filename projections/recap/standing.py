"""Where things stand at the end of a session: what the next one needs."""

from collections.abc import Iterable, Iterator

from events.types import cast, dilemma, entries
from events.types.base import CharacterId, EntryId, Event
from events.types.ids import entries_in
from events.types.tallies import Counted
from projections.game.dilemma import is_price, player
from projections.game.naming import ended, named
from projections.game.notebook import Aspects, Entry
from projections.game.state import Table
from projections.game.tallies import kept_by, stands_at
from projections.phrases import Phrase, aspects, count, emphasis, joined
from projections.recap.cast import before
from projections.recap.prose import Voice
from projections.recap.rolls import unfinished

# A list longer than this is given whole only after the last session, or a recap would grow with its square.
_MOST_REPEATED = 12
_LISTS = ("dead", "away", "open", "held", "clock", "counting")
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
        self._game_ended = False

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
            self._game_ended = table.game.status != "playing"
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
        left = [each for each in map(table.entry, self._left) if each.kind == "pc" and each.status == "retired"]
        listed = [self._listed(table, name, last=last) for name in _LISTS]
        dead, away, threads, items, clocks, counting = listed
        untold = self._prices.count("")
        lines = [
            *_unfinished(table),
            self._dilemma(table),
            _names(["Dead"], dead),
            _names(["Away"], away),
            _names(["Gone from the story"], left),
            *self._aspects(table),
            *(["A price paid: ", *self._voice.sentence(words)] for words in self._prices if words),
            [f"{count(untold, 'price', spell=True).capitalize()} paid, with no word of what."] if untold else [],
            *(_names(["Open thread"], [thread]) for thread in threads),
            *map(stands_at, clocks),
            *_holdings(table, items),
            *(kept_by(table, who) for who in (None, *(each.id for each in counting)) if table.counters_of(who)),
        ]
        if list(map(len, listed)) != list(map(len, self._lists.values())):
            lines.append(["The rest is as it was."])
        self._begin()
        return [line for line in lines if line]

    def _listed(self, table: Table, name: str, *, last: bool) -> list[Entry]:
        ids = self._lists[name]
        return [table.entry(id) for id in (ids if last or len(ids) <= _MOST_REPEATED else self._changed) if id in ids]

    def _aspects(self, table: Table) -> Iterator[Phrase]:
        for who, were in self._aspects_were.items():
            owner = table.entry(who)
            if owner.status in ("dead", "retired"):
                continue
            now = owner.aspects
            if gained := [name for id, name in now.items() if id not in were]:
                yield ended(["New for ", named(owner), ": ", *aspects(gained)])
            for id, was in were.items():
                if now.get(id, was) != was:
                    yield ended(["Changed for ", named(owner), ": ", emphasis(was), " is now ", emphasis(now[id])])
            if lost := [name for id, name in were.items() if id not in now]:
                yield ended(["No longer true of ", named(owner), ": ", *aspects(lost)])

    def _dilemma(self, table: Table) -> Phrase:
        game = table.dilemma
        if game is None:
            return []
        goal = emphasis(game.goal)
        if game.status == "playing":
            return ["Still unsolved: ", goal, f", with {count(len(game.layers), 'layer', spell=True)} to go."]
        if self._game_ended and game.status == "too_complex":
            return ended(["A quest ahead for ", player(table, opening=False), ": better tools for ", goal])
        return ended(["Left unsolved: ", goal]) if self._game_ended and game.status == "conceded" else []


def _unfinished(table: Table) -> Iterator[Phrase]:
    is_cliffhanger = table.cliffhanger and not table.session.open
    for roll in table.open_rolls:
        yield ["A cliffhanger: " if is_cliffhanger else "Unfinished: ", *unfinished(table, roll)]
    if is_cliffhanger and not table.open_rolls:
        yield ["A cliffhanger: the next session opens in the same scene."]


def _names(lead: Phrase, listed: list[Entry]) -> Phrase:
    separator = "; " if any("," in each.name for each in listed) else ", "
    return ended([*lead, ": ", *joined(separator, ([named(each)] for each in listed))]) if listed else []


def _holdings(table: Table, items: Iterable[Entry]) -> Iterator[Phrase]:
    held: dict[CharacterId, list[Entry]] = {}
    for item in items:
        held.setdefault(item.holder or 0, []).append(item)
    for holder, own in held.items():
        yield _names(["Held by ", named(table.entry(holder))], own)
