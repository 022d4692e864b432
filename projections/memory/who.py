"""What the journal remembers of each entry."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from events.store.codec import Move
from events.types import cast, entries
from events.types.base import AspectId, EntryId
from events.types.secrets import SecretPrepared
from projections.game.notebook import Entry
from projections.game.secrets import unveiled
from projections.memory.appearances import Calendar, appearing, clues, frames_near, named_in, opened
from projections.memory.mentions import Mentions
from projections.memory.sieve import Sieve, letters
from projections.reports.accounts import Account, account
from projections.reports.data import Json, counters_data
from projections.timeline.audience import seen
from projections.timeline.sessions import Stretch

_FEW = 3
_KINDS = ("pc", "npc", "place", "item", "thread", "clock")
_MAKERS_AND_FACTS = [letters(f'"{type}"') for type in ("character_joined", "entry_made", "fact_noted")]


class Detail(NamedTuple):
    """A fact, an aspect, or another entry's name."""

    text: str
    secret: bool


@dataclass
class Profile:
    entry: Entry
    secret: bool
    aspects: list[Detail]
    facts: list[Detail]
    holder: Detail | None
    items: list[Detail]
    first_session: int
    last_session: int

    def data(self) -> Json:
        entry = self.entry
        lists = {"facts": self.facts, "aspects": self.aspects, "items": self.items}
        secret = {f"secret_{key}": [each.text for each in details if each.secret] for key, details in lists.items()}
        return {
            "name": entry.name,
            "kind": entry.kind,
            "status": entry.status,
            "holder": self.holder and self.holder.text,
            "first_session": self.first_session,
            "last_session": self.last_session,
            "secret": self.secret,
            "player": entry.player,
            "picture": entry.picture,
            "formerly": list(entry.formerly),
            "aliases": list(entry.aliases),
            "counters": counters_data(entry.counters),
            **({"value": entry.filled, "size": entry.size} if entry.size else {}),
            **{key: [each.text for each in details] for key, details in lists.items()},
            **{key: texts for key, texts in secret.items() if texts},
        }


class Memory:
    """The entries of a whole campaign, as its viewer knows them."""

    def __init__(self, campaign: Stretch) -> None:
        self._campaign = campaign
        self._known = unveiled(campaign.today)
        self.entries = list(self._known.table.entries())
        self._mentions = Mentions(self.entries)
        self._sieve = Sieve(campaign.timeline)
        self._named: dict[int, list[tuple[Move, set[EntryId]]]] = {}

    def profiles(self, wanted: Sequence[Entry]) -> list[Profile]:
        """Returns the entries' profiles by kind, each kind in the story's order, and last those that have left it."""
        first, facts = self._origins_and_facts()
        places = {id: place for place, id in enumerate(first)}
        wanted = sorted(wanted, key=lambda each: (*_group(each), places[each.id]))
        last = self._last_appearances(wanted)
        calendar, table = Calendar(self._campaign), self._known.table
        held = defaultdict(list)
        for item in self.entries:
            if item.holder and item.is_present:
                held[item.holder].append(Detail(item.name, self._is_secretly_held(item)))
        return [
            Profile(
                entry,
                entry.id in self._known.entries,
                [self._aspect(id, name) for id, name in entry.aspects.items()],
                facts[entry.id],
                Detail(table.name(entry.holder), self._is_secretly_held(entry)) if entry.holder else None,
                held[entry.id],
                calendar.session_of(first[entry.id]),
                calendar.session_of(last[entry.id]),
            )
            for entry in wanted
        ]

    def appearances(self, wanted: Sequence[Entry], latest: int | None = None) -> list[Account]:
        """Returns the moves that those entries appear in, in the story's order: all, or only the `latest` few."""
        ids = {entry.id for entry in wanted}
        slots = sorted(self._sieve.slots({clue for entry in wanted for clue in clues(entry)}))
        tried = latest or len(slots)
        while True:
            frames = frames_near(self._campaign, slots[-tried:], ids)
            found = [account(frame) for frame in frames if ids & appearing(frame, self._mentions)]
            if tried >= len(slots) or len(found) >= (latest or 0):
                return found[-latest:] if latest else found
            tried *= 4

    def _origins_and_facts(self) -> tuple[dict[EntryId, Move], dict[EntryId, list[Detail]]]:
        timeline, revealed = self._campaign.timeline, self._campaign.today.secrets.revealed
        origins: dict[EntryId, Move] = {}
        facts: dict[EntryId, list[Detail]] = defaultdict(list)
        for slot in sorted(self._sieve.slots(_MAKERS_AND_FACTS)):
            for move in (seen(each, self._campaign.viewer) for each in timeline.in_slot(slot)):
                for event in opened(move):
                    if isinstance(event, cast.CharacterJoined | entries.EntryMade):
                        origins.setdefault(event.who, move)
                    # A reveal repeats its secret's words.
                    if isinstance(event, entries.EntryMade | entries.FactNoted) and move.number not in revealed:
                        secret = isinstance(move.events[0], SecretPrepared)
                        facts[event.who] += [Detail(event.words, secret)] if event.words else []
        return origins, facts

    def _last_appearances(self, wanted: Sequence[Entry]) -> dict[EntryId, Move]:
        last = {entry.id: self._last_named(entry, one_of_many=len(wanted) > _FEW) for entry in wanted}
        # A character who is present may have played on, unnamed, in a roll or a Dilemma.
        playing = last.keys() & self._campaign.today.characters.keys()
        for frame in frames_near(self._campaign, {last[id].slot for id in playing}, playing):
            for id in playing & appearing(frame, self._mentions):
                last[id] = frame.move
        return last

    def _last_named(self, entry: Entry, *, one_of_many: bool) -> Move:
        """Returns the last move that names the entry. There is one, since the move that made it names it."""
        slots = self._sieve.backwards(clues(entry), one_of_many=one_of_many)
        return next(move for slot in slots for move, ids in reversed(self._named_in(slot)) if entry.id in ids)

    def _named_in(self, slot: int) -> list[tuple[Move, set[EntryId]]]:
        if slot not in self._named:
            moves = (seen(move, self._campaign.viewer) for move in self._campaign.timeline.in_slot(slot))
            self._named[slot] = [(move, named_in(move, self._mentions)) for move in moves]
        return self._named[slot]

    def _aspect(self, id: AspectId, name: str) -> Detail:
        return Detail(name, id in self._known.aspects)

    def _is_secretly_held(self, item: Entry) -> bool:
        return not self._known.entries.isdisjoint((item.id, item.holder))


def _group(entry: Entry) -> tuple[bool, int]:
    return not entry.is_present, _KINDS.index(entry.kind)
