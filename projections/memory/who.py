"""What the journal remembers of each entry."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from events.store.index import block_of
from events.types.base import AspectId, EntryId
from projections.memory.columns import ACCOUNTS, MAKING, NAMING, NUMBERS, account_from
from projections.memory.index import Index, Place
from projections.prose.mentions import Mentions
from projections.reports.board import traits_data
from projections.table.accounts import Account
from projections.table.notebook import Entry
from projections.table.secrets import Unveiled, secrets_of, unveiled
from projections.table.topic import Json
from projections.timeline.sessions import Stretch

_KINDS = ("pc", "npc", "place", "item", "thread", "clock", "scene")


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
    known: Unveiled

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
            **traits_data(entry, self.known),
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
        self._session_numbers = list(campaign.today.sessions)
        self._index = Index(campaign, NAMING, MAKING, ACCOUNTS)
        self._mentions = Mentions(self.entries)
        self._places: dict[int, Place] = {}
        self._recalled_from = len(self._index.blocks)  # the first block whose origins and facts are known
        self._origins: dict[EntryId, Place] = {}
        self._facts: dict[EntryId, list[Detail]] = defaultdict(list)

    def profiles(self, wanted: Sequence[Entry]) -> list[Profile]:
        """Returns the entries' profiles by kind, each kind in the story's order, and last those that have left it."""
        self._recall(wanted)
        places = {id: place for place, id in enumerate(self._origins)}
        wanted = sorted(wanted, key=lambda entry: (*_group(entry), places[entry.id]))
        last, table = self._last_appearances(wanted), self._known.table
        held = defaultdict(list)
        for item in self.entries:
            if item.holder and item.is_present:
                held[item.holder].append(Detail(item.name, self._is_secretly_held(item)))
        return [
            Profile(
                entry,
                entry.id in self._known.entries,
                [self._aspect(id, name) for id, name in entry.aspects.items()],
                self._facts[entry.id],
                Detail(table.name(entry.holder), self._is_secretly_held(entry)) if entry.holder else None,
                held[entry.id],
                self._session_at(self._origins[entry.id]),
                self._session_at(last[entry.id]),
                self._known,
            )
            for entry in wanted
        ]

    def appearances(self, wanted: Sequence[Entry], latest: int | None = None) -> list[Account]:
        """Returns the moves that those entries appear in, in the story's order: all, or only the `latest` few."""
        self._recall(wanted)
        mentions = self._mentions.seeking(wanted)
        places = (
            place
            for place, ids in self._backwards(mentions, min(self._origins[entry.id] for entry in wanted))
            # None appears before it is made or revealed.
            if any(place >= self._origins[id] for id in ids)
        )
        return [account_from(self._index.rows(block, ACCOUNTS)[at]) for block, at in list(islice(places, latest))[::-1]]

    def _recall(self, wanted: Sequence[Entry]) -> None:
        """Reads the origins and facts of those entries, and of all that came after them."""
        slot_of = self._campaign.timeline.ancestry.slot_of
        # An entry's id is the move that made it.
        first = min((block_of(slot_of(entry.id) or 1) for entry in wanted), default=self._recalled_from)
        if first >= self._recalled_from:
            return
        index, revealed = self._index, secrets_of(self._campaign.today).revealed
        self._recalled_from, self._origins, self._facts = first, {}, defaultdict(list)
        for block in index.blocks[first:]:
            for at, told in enumerate(index.rows(block, MAKING)):
                for id, is_made, words, is_secret in told:
                    if is_made:
                        self._origins.setdefault(id, (block, at))
                    # A reveal repeats its secret's words.
                    if words and not (is_secret and index.rows(block, NUMBERS)[at] in revealed):
                        self._facts[id].append(Detail(words, is_secret))

    def _last_appearances(self, wanted: Sequence[Entry]) -> dict[EntryId, Place]:
        """Each has one, since the move that made it names it."""
        mentions, last = self._mentions.seeking(wanted), {}
        for place, ids in self._backwards(mentions, (0, 0)) if wanted else ():
            for id in ids:
                last[id] = place
                mentions.stop_seeking(id)
            if not mentions.sought:
                break
        return last

    def _backwards(self, mentions: Mentions, first: Place) -> Iterator[tuple[Place, set[EntryId]]]:
        """Yields each move in which any of the sought entries appears, with those, from the last back to `first`."""
        for block in reversed(self._index.blocks[first[0] :]):
            rows = self._index.rows(block, NAMING)
            for at in reversed(range(len(rows))):
                ids, *texts = rows[at]
                if found := mentions.sought.intersection(ids).union(*map(mentions.within, texts)):
                    yield (block, at), found

    def _session_at(self, place: Place) -> int:
        starts = self._campaign.today.sessions
        later = bisect_right(self._session_numbers, place, key=lambda number: self._place_of(starts[number]))
        return self._session_numbers[later - 1]

    def _place_of(self, move: int) -> Place:
        if move not in self._places:
            block = min(block_of(move), self._index.blocks[-1])
            if move not in self._index.rows(block, NUMBERS):
                # It was inserted. To ask that of every move would load every correction.
                block = block_of(self._campaign.timeline.ancestry.slot_of(move) or move)
            self._places[move] = block, self._index.rows(block, NUMBERS).index(move)
        return self._places[move]

    def _aspect(self, id: AspectId, name: str) -> Detail:
        return Detail(name, id in self._known.aspects)

    def _is_secretly_held(self, item: Entry) -> bool:
        return not self._known.entries.isdisjoint((item.id, item.holder))


def _group(entry: Entry) -> tuple[bool, int]:
    return not entry.is_present, _KINDS.index(entry.kind)
