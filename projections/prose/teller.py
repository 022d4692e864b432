"""Tells moves into a draft. What each event says is its topic's to register, with `tell`."""

from collections.abc import Callable, Container, Sequence
from functools import singledispatch
from typing import NamedTuple, TypeVar

from events.types import cast, entries
from events.types.base import Ask, CharacterId, Event
from events.types.ids import entries_in
from projections.prose.detail import Detail
from projections.prose.draft import Draft
from projections.prose.glosses import Gloss, glosses
from projections.prose.introductions import Cast
from projections.prose.narrator import Narrator
from projections.prose.portraits import Portraits
from projections.prose.standing import Standing
from projections.prose.strands import Strand
from projections.prose.voice import Voice
from projections.table.accounts import summary
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.blocks import Passage
from projections.text.phrases import Phrase, Span, strong

Wanted = TypeVar("Wanted", bound=Strand)

_NAMING = (cast.CharacterJoined, entries.EntryMade, entries.EntryRenamed, entries.EntryAliased, cast.PlayerNamed)


class Hindsight(NamedTuple):
    """What the teller knows from outside the moves that it tells."""

    was_met: Callable[[CharacterId], bool]  # the NPC took part before the recap starts
    revealed: Container[int]  # the secret moves whose reveal it will tell
    lapsed: Container[int]


class Teller:
    narrator: Narrator

    def __init__(
        self, strands: Sequence[Strand], hindsight: Hindsight, detail: Detail, voice: Voice, *, abridged: bool
    ) -> None:
        self.cast = Cast(hindsight.was_met)
        self.standing = Standing(voice.names, strands)
        self.portraits = Portraits()
        self.hindsight, self.voice, self.names = hindsight, voice, voice.names
        self.is_full = detail == "full"
        self._strands = {type(strand): strand for strand in strands}
        self._abridged = abridged
        self._turn_to(Draft())

    @property
    def draft(self) -> Draft:
        return self.narrator.draft

    def strand(self, kind: type[Wanted]) -> Wanted:
        found = self._strands[kind]
        assert isinstance(found, kind)
        return found

    def catch_up(self, table: Table) -> None:
        """Learns the cast and the entries from the table where the recap starts."""
        self.cast.open_with(table.pcs)
        for strand in self._strands.values():
            strand.catch_up(table)
        for entry in table.entries():
            self.names.learn(entry)

    def assume_read(self, table: Table) -> None:
        """Tells what follows to a reader who knows the story up to that table."""
        self.cast.assume_met(entry.id for entry in table.entries() if entry.kind == "pc")
        self.portraits.shows_older = False

    def begin(self, frame: Frame, draft: Draft) -> None:
        """Starts a session's draft with what carries over from the last one. Call it before telling the first move."""
        table = frame.table
        self._turn_to(draft)
        self.standing.begin()
        if table.cliffhanger and table.scene:
            title: Phrase = [Span("name", self.names.title(table.scene.title)), ", continued"]
            self.narrator.scene(title, frame.number, is_continued=True)

    def finish(self) -> None:
        for strand in self._strands.values():
            strand.finish()

    def prepare(self, frame: Frame, draft: Draft) -> None:
        """Tells a move in the next session's draft."""
        own, self.narrator = self.narrator, Narrator(draft, self.voice, abridged=self._abridged)
        self.tell(frame)
        self.narrator = own

    def tell(self, frame: Frame) -> None:
        event = frame.event
        if getattr(type(event), "is_play", False):
            self.cast.played()
        for consequence in frame.move.events:
            if type(consequence) in _NAMING:
                self.names.learn(frame.table.entry(entries_in(consequence)[0]))
        for strand in self._strands.values():
            strand.notice(frame)
        tell(event, frame, self)
        if self.is_full:
            account = [strong(f"Move {frame.number}."), " ", *in_brief(event, frame)]
            self.draft.last.accounts.append(Passage(account, frame.number))

    def introduce(self, frame: Frame, event: Event) -> None:
        """Introduces each character in the event whom the reader has yet to meet."""
        for who, phrase in self.cast.introductions(frame.table, event, entries_in(event)):
            self.draft.met.append(who)
            if phrase:
                self.draft.gloss(Gloss(phrase, names=who), frame.number)
            if portrait := self.portraits.entering(frame.table.entry(who), frame.number, self.draft):
                self.draft.portray(portrait)

    def record(self, frame: Frame, event: Event, *, is_told: bool = False) -> None:
        """Keeps the books on a change. Call it after telling its words, so that its aside follows their paragraph."""
        self.introduce(frame, event)
        for gloss in () if is_told else glosses(event, frame.table, self.names):
            self.draft.gloss(gloss, frame.number)
        self.standing.add(event, entries_in(event))

    def _turn_to(self, draft: Draft) -> None:
        self.narrator = Narrator(draft, self.voice, abridged=self._abridged)
        for strand in self._strands.values():
            strand.begin(self.narrator)


@singledispatch
def tell(event: Event, frame: Frame, teller: Teller) -> None:
    """Tells the move that begins with that event. By default its words are narration, and its `glosses` follow."""
    if isinstance(event, Ask):
        teller.narrator.narration(event.story, frame.number)
        teller.record(frame, event)


@singledispatch
def in_brief(event: Event, frame: Frame) -> Phrase:
    """Returns the move's line in the full recap, which has told its words already."""
    return summary(frame)
