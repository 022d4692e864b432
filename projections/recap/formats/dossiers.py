"""What is known of each entry, for its own note in the vault."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from events.types.base import EntryId
from projections.memory.columns import DOSSIER
from projections.memory.index import Index
from projections.prose.voice import Voice
from projections.table.notebook import Entry
from projections.table.secrets import unveiled
from projections.table.state import Table
from projections.table.traits import traits_of
from projections.table.wording import named, segments
from projections.text.blocks import Block, Passage, block, blocks_of
from projections.text.phrases import Phrase, Span, emphasis, label, listed
from projections.timeline.sessions import Stretch

_KINDS = {
    "pc": "A PC",
    "npc": "An NPC",
    "place": "A place",
    "item": "An item",
    "thread": "A thread",
    "clock": "A clock",
    "scene": "A staged scene",
}
_SECRET: Phrase = [" ", label("(secret)")]


def entries_of(today: Table) -> dict[EntryId, Entry]:
    """Returns every entry, oldest first and secrets last, so that a secret never takes a public note's name."""
    known = unveiled(today)
    return {
        each.id: each for each in sorted(known.table.entries(), key=lambda each: (each.id in known.entries, each.id))
    }


class Dossiers:
    """Each entry's date, facts and ending, read from the index."""

    def __init__(self, voice: Voice, campaign: Stretch) -> None:
        self.entries = entries_of(campaign.today)
        self.dates: dict[EntryId, str] = {}
        self._voice = voice
        for entry in campaign.today.entries():
            voice.names.learn(entry)
        self._waiting: set[EntryId] = set()  # made between sessions, and so for the next
        # By the move that noted each: its words, and whether they are secret.
        self._facts: dict[EntryId, dict[int, tuple[str, bool]]] = {}
        self._captions: dict[tuple[EntryId, str], tuple[str, bool]] = {}  # and whether the portrait is secret
        self._resolutions: dict[EntryId, str] = {}
        self._end = unveiled(campaign.today)
        index = Index(campaign, DOSSIER)
        for number in index.blocks:
            for item in chain.from_iterable(index.rows(number, DOSSIER)):
                self._add(item)

    def _add(self, item: list[Any]) -> None:
        match item:
            case ["session", date]:
                self.dates |= dict.fromkeys(self._waiting, date)
                self._waiting.clear()
            case ["made", who, date, is_in_session]:
                self.dates[who] = date
                if not is_in_session:
                    self._waiting.add(who)
            case ["fact", who, move, words, is_secret]:
                self._facts.setdefault(who, {})[move] = words, is_secret
            case ["portrait", who, picture, words, is_secret]:
                self._captions[who, picture] = words, is_secret
            case ["resolved", who, words]:
                self._resolutions[who] = words

    @cached_property
    def _held(self) -> dict[EntryId, list[Entry]]:
        held: dict[EntryId, list[Entry]] = {}
        for item in self.entries.values():
            if item.holder and item.is_present:
                held.setdefault(item.holder, []).append(item)
        return held

    def is_secret(self, id: EntryId) -> bool:
        return id in self._end.entries

    def line(self, entry: Entry) -> Phrase:
        return [named(entry), "" if entry.is_present else f", {entry.status}", *self._mark(self.is_secret(entry.id))]

    def blocks(self, entry: Entry) -> Iterator[Block]:
        if entry.picture:
            words, secret = self._captions[entry.id, entry.picture]
            caption = [*self._voice.sentence(words), *self._mark(secret)]
            yield Block(
                "portrait", [Passage([entry.name, *([": ", *caption] if caption else [])], picture=entry.picture)]
            )
        about: list[Span | str] = [_KINDS[entry.kind], "" if entry.status == "present" else f", {entry.status}"]
        about += [f", {segments(entry)}"] if entry.size else []
        about += [", called ", *listed([[name] for name in entry.aliases])] if entry.aliases else []
        about += [", played by ", entry.player] if entry.player else []
        about += [", held by ", *self.line(self.entries[entry.holder])] if entry.holder in self.entries else []
        about += [", formerly ", *listed([[name] for name in entry.formerly])] if entry.formerly else []
        yield block("paragraph", [*about, ".", *self._mark(self.is_secret(entry.id))])
        owned = ([emphasis(name), *self._mark(id in self._end.aspects)] for id, name in entry.aspects.items())
        yield from blocks_of("part", "Aspects", owned)
        for trait in traits_of(entry):
            mark = self._mark(self._end.is_secret(trait, entry))
            yield from blocks_of("part", trait.label, ([*item, *mark] for item in trait.items(entry, self._end.table)))
        yield from blocks_of("part", "Holds", map(self.line, self._held.get(entry.id, [])))
        facts = self._facts.get(entry.id, {}).values()
        yield from blocks_of(
            "part", "Facts", ([*self._voice.sentence(words), *self._mark(secret)] for words, secret in facts)
        )
        if entry.status == "resolved" and (ending := self._resolutions.get(entry.id)):
            yield from (block("part", ["How it ended"]), block("paragraph", self._voice.sentence(ending)))

    @staticmethod
    def _mark(secret: bool) -> Phrase:
        return _SECRET if secret else []
