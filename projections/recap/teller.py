"""What the recap says of each move."""

from collections.abc import Callable, Iterable, Sequence
from functools import singledispatchmethod

from events.types import cast, dilemma, entries, rolls, secrets, story, tallies
from events.types.base import Ask, CharacterId, EntryId, Event
from events.types.formatting import Stressed
from events.types.ids import entries_in
from events.types.pictures import PictureShown
from projections.blocks import Passage
from projections.game.naming import named
from projections.game.notebook import Counter
from projections.game.secrets import unveiled
from projections.game.state import Table
from projections.memory.mentions import WORD, short_forms
from projections.phrases import Phrase, Span, aspects, joined, label, strong
from projections.recap.asides import aside, counts, revealed
from projections.recap.capitals import ended
from projections.recap.cast import Cast, Change
from projections.recap.dilemma import CardTeller
from projections.recap.draft import Draft
from projections.recap.model import Detail
from projections.recap.narrator import Narrator
from projections.recap.portraits import Portraits
from projections.recap.prose import Voice
from projections.recap.rolls import RollTeller
from projections.recap.standing import Standing
from projections.reports.accounts import summary
from projections.timeline.audience import Frame
from projections.timeline.sessions import Stretch

_NAMING = (cast.CharacterJoined, entries.EntryMade, entries.EntryRenamed, entries.EntryAliased, cast.PlayerNamed)


class Teller:
    _narrator: Narrator

    def __init__(
        self, stretch: Stretch, detail: Detail, voice: Voice, was_met: Callable[[CharacterId], bool], *, abridged: bool
    ) -> None:
        self.cast = Cast(was_met)
        self.standing = Standing(voice)
        self.portraits = Portraits()
        self._is_full = detail == "full"
        self._voice, self._names = voice, voice.names
        self._abridged = abridged
        self._lapsed = set(unveiled(stretch.today).lapsed)
        # The words of these are told once, where they are revealed.
        revealed = stretch.today.secrets.revealed.items()
        self._revealed = {secret for secret, reveal in revealed if not stretch.until or reveal < stretch.until}
        # Changes that were prepared for the next session, and do not stand until it starts.
        self._changes_ahead: list[Event] = []
        self._is_ahead = False
        self._counters: dict[CharacterId | None, Sequence[Counter]] = {}  # as the latest move that was told left them
        self._tell_by_type = self._tell  # bound once, since binding it costs more than most tellings
        self._turn_to(Draft())

    def catch_up(self, table: Table) -> None:
        """Learns the cast and the entries from the table where the recap starts."""
        self.cast.open_with(table.pcs)
        self._counters = {None: table.counters} | {entry.id: entry.counters for entry in table.entries()}
        for entry in table.entries():
            self.standing.file(entry)
            self._names.learn(entry)

    def begin(self, frame: Frame, draft: Draft) -> None:
        """Starts a session's draft with what carries over from the last one. Call it before telling the first move."""
        table = frame.table
        self._turn_to(draft)
        for event in self._changes_ahead:
            self.standing.add(table, event)
        self._changes_ahead.clear()
        if table.cliffhanger and table.scene:
            self._narrator.scene([Span("name", self._names.title(table.scene.title)), ", continued"], frame.number)
            if table.scene.aspects:
                draft.aside(ended(aspects(table.scene.aspects.values())), frame.number)

    def finish(self) -> None:
        """Sums up the session's remaining rolls."""
        self._rolls.finish()

    def prepare(self, frame: Frame, draft: Draft) -> None:
        """Tells a move in the next session's draft."""
        own, self._narrator, self._is_ahead = self._narrator, Narrator(draft, self._voice, abridged=True), True
        self.tell(frame)
        self._narrator, self._is_ahead = own, False

    def tell(self, frame: Frame) -> None:
        event = frame.event
        if getattr(type(event), "is_play", False):
            self.cast.played()
        for each in frame.move.events:
            if type(each) is rolls.RollClosed:
                self._rolls.closed(frame, each)
            elif type(each) in _NAMING:
                self._names.learn(frame.table.entry(entries_in(each)[0]))
        self._tell_by_type(event, frame)
        if self._is_full:
            account = [strong(f"Move {frame.number}."), " ", *_account(frame)]
            self._narrator.draft.last.accounts.append(Passage(account, frame.number))

    def _turn_to(self, draft: Draft) -> None:
        self._narrator = Narrator(draft, self._voice, abridged=self._abridged)
        self._rolls, self._cards = RollTeller(self._narrator), CardTeller(self._narrator)

    def _introduce(self, frame: Frame, event: Event, ids: Iterable[EntryId] | None = None) -> None:
        for who, phrase in self.cast.introductions(frame.table, event, entries_in(event) if ids is None else ids):
            self._narrator.draft.aside(phrase, frame.number)
            if portrait := self.portraits.entering(frame.table.entry(who), frame.number, self._narrator.draft):
                self._narrator.draft.portray(portrait)

    def _record(self, frame: Frame, event: Event, *, is_told: bool = False) -> None:
        """Keeps the books on a change. Call it after telling its words, so that its aside follows their paragraph."""
        self._introduce(frame, event)
        if not is_told:
            tell = revealed if isinstance(frame.move.events[0], secrets.SecretRevealed) else aside
            self._narrator.draft.aside(tell(event, frame.table, self._names), frame.number)
        if self._is_ahead:
            self._changes_ahead.append(event)
        else:
            self.standing.add(frame.table, event)

    @singledispatchmethod
    def _tell(self, event: Event, frame: Frame) -> None:
        """Tells a move that has no telling of its own: its words, with its sentence from the log as their aside."""
        if isinstance(event, Ask):
            self._narrator.narration(event.story, frame.number)
            self._record(frame, event)

    @_tell.register
    def _nothing(self, event: story.CampaignBegun | story.SessionStarted | story.MoveStarred, frame: Frame) -> None:
        """Leaves out a move that shows only in headings or emphasis."""

    @_tell.register
    def _scene(self, event: story.SceneSet, frame: Frame) -> None:
        self._narrator.scene([Span("name", self._names.title(event.title))], frame.number)

    @_tell.register
    def _narration(self, event: story.StoryTold, frame: Frame) -> None:
        self._narrator.narration(event.words, frame.number, formatting=event.formatting)

    @_tell.register
    def _closing(self, event: story.SessionEnded, frame: Frame) -> None:
        self._narrator.narration(event.words, frame.number)

    @_tell.register
    def _speech(self, event: story.CharacterSpoke, frame: Frame) -> None:
        self._narrator.speech(frame.table.entry(event.who), event.words, frame.number, event.formatting)
        self._introduce(frame, event)

    @_tell.register
    def _table_talk(self, event: story.TableTalked, frame: Frame) -> None:
        if self._is_full:
            talk = [label("Out of character:"), " ", *self._voice.sentence(event.words)]
            self._narrator.draft.write(talk, frame.number, event.words, None)

    @_tell.register
    def _gm(self, event: cast.GmNamed, frame: Frame) -> None:
        self._narrator.narration(event.words, frame.number)
        self._record(frame, event, is_told=not self.cast.has_begun)

    @_tell.register
    def _note(self, event: story.NoteMade, frame: Frame) -> None:
        if event.words:
            self._write_secret(
                frame, [label("GM's note:")], event.words, event.formatting.stressed if event.formatting else ()
            )

    @_tell.register
    def _secret(self, event: secrets.SecretPrepared, frame: Frame) -> None:
        if isinstance(ask := event.ask, PictureShown) and frame.number not in self._revealed:
            caption = joined(" ", [summary(frame), self._voice.sentence(ask.words)])
            self._narrator.draft.show(Passage(caption, frame.number, picture=ask.picture), secret=True)
        else:
            self._write_secret(frame, summary(frame), event.story)

    @_tell.register
    def _picture(self, event: PictureShown, frame: Frame) -> None:
        caption = self._voice.sentence(event.words)
        if event.who is None:
            self._narrator.draft.show(Passage(caption, frame.number, picture=event.picture))
        else:
            entry = frame.table.entry(event.who)
            self.cast.portrayed(entry)
            self._narrator.draft.show(self.portraits.added(entry, caption, frame.number, self._narrator.draft))

    def _write_secret(self, frame: Frame, lead: Phrase, words: str, stressed: Sequence[Stressed] = ()) -> None:
        told = ["(revealed later)"] if frame.number in self._revealed else self._voice.sentence(words, stressed)
        lapsed = [label("(lapsed)")] if frame.number in self._lapsed else []
        self._narrator.draft.write_secret(joined(" ", [lead, told, lapsed]), frame.number)

    @_tell.register
    def _reveal(self, event: secrets.SecretRevealed, frame: Frame) -> None:
        shown, *more = frame.move.events[1:]
        if isinstance(shown, PictureShown):
            self._picture(shown, frame)
            self._narrator.narration(event.words, frame.number)
            return
        if isinstance(shown, entries.EntryMade | entries.FactNoted):
            self._narrator.fact(frame.table.entry(shown.who), event.disclosed, frame.number)
        else:
            self._narrator.narration(event.disclosed, frame.number, formatting=event.formatting)
        self._narrator.narration(event.words, frame.number)
        for each in (shown, *more):
            self._record(
                frame, each, is_told=isinstance(each, cast.CharacterJoined | entries.FactNoted | story.StoryTold)
            )

    @_tell.register
    def _joining(self, event: cast.CharacterJoined, frame: Frame) -> None:
        if not self.cast.makes(frame.table, event):
            self._record(frame, event, is_told=True)

    @_tell.register
    def _change(self, event: Change, frame: Frame) -> None:
        if not self.cast.makes(frame.table, event):
            self._record(frame, event)

    @_tell.register
    def _fact(self, event: entries.EntryMade | entries.FactNoted, frame: Frame) -> None:
        entry = frame.table.entry(event.who)
        self._narrator.fact(entry, event.words, frame.number)
        is_news = type(event) is entries.EntryMade and (entry.can_be_resolved or bool(entry.holder))
        self._record(frame, event, is_told=bool(event.words) and not is_news)

    @_tell.register
    def _resolved(self, event: entries.ThreadResolved, frame: Frame) -> None:
        self._narrator.fact(frame.table.entry(event.who), event.words, frame.number)
        self._record(frame, event)

    @_tell.register
    def _given(self, event: entries.ItemGiven, frame: Frame) -> None:
        item, typed = frame.table.entry(event.item), WORD.findall(event.words.lower())
        names_item = any(form[0] in typed for form in short_forms(item, item.name))
        if names_item:
            self._narrator.narration(event.words, frame.number)
        else:
            target: Phrase = [", to ", self._names.called(frame.table.entry(event.target))] if event.target else []
            self._narrator.about(item, event.words, frame.number, target)
        is_told = names_item and (event.target is None or self._names.has(frame.table.entry(event.target), event.words))
        self._record(frame, event, is_told=is_told)

    @_tell.register
    def _coming_or_going(self, event: entries.EntryRetired | entries.EntryReturned, frame: Frame) -> None:
        if self.cast.makes(frame.table, event):
            return
        entry, words, narrator = frame.table.entry(event.who), event.words, self._narrator
        if not entry.is_character:
            narrator.about(entry, words, frame.number)
            self._record(frame, event)
            return
        what = "back" if isinstance(event, entries.EntryReturned) else "dead" if event.why == "dead" else "gone"
        narrator.coming_or_going(entry, what, aside(event, frame.table, self._names), words, frame.number)
        self._record(frame, event, is_told=True)

    @_tell.register
    def _roll(self, event: rolls.RollMade | rolls.RollAssisted, frame: Frame) -> None:
        who = event.sides[0].who if isinstance(event, rolls.RollMade) else event.who
        self._narrator.deed(frame.table.entry(who), event.words, frame.number, event.roll)
        # Whoever enters is introduced in the roll's own aside, before its sums.
        self._narrator.draft.paragraph(event.roll)
        self._introduce(frame, event)
        self._rolls.attempted(frame, event.roll, who)

    @_tell.register
    def _invoke_or_compel(self, event: rolls.AspectInvoked | rolls.AspectCompelled, frame: Frame) -> None:
        self._rolls.changed(frame, event)

    @_tell.register
    def _outcome(self, event: rolls.OutcomeTold, frame: Frame) -> None:
        self._rolls.outcome(frame, event)

    @_tell.register
    def _outcomes(self, event: rolls.OutcomesTold, frame: Frame) -> None:
        self._rolls.outcomes(frame, event)

    @_tell.register
    def _group_roll(self, event: rolls.GroupRolled, frame: Frame) -> None:
        self._rolls.made_for_all(frame, event)

    @_tell.register
    def _spending(self, event: tallies.Counted | rolls.PointsGiven, frame: Frame) -> None:
        who = event.owners[0].who if isinstance(event, tallies.Counted) and not event.everyone else None
        if isinstance(event, rolls.PointsGiven) and isinstance(event.source, int):
            who = event.source
        if who:
            self._narrator.deed(frame.table.entry(who), event.words, frame.number, is_sure=False)
        else:
            self._narrator.narration(event.words, frame.number)
        self._record(frame, event, is_told=isinstance(event, tallies.Counted))
        if isinstance(event, tallies.Counted):
            self._narrator.draft.aside(counts(event, self._counters, frame.table, self._names), frame.number)
            self._counters |= {owner.who: frame.table.counters_of(owner.who) for owner in event.owners}

    @_tell.register
    def _dilemma(self, event: dilemma.DilemmaPosed, frame: Frame) -> None:
        self._cards.posed(frame)
        self._introduce(frame, event)

    @_tell.register
    def _card(self, event: dilemma.CardMove, frame: Frame) -> None:
        self._cards.played(frame, event)
        self.standing.add(frame.table, event)


def _account(frame: Frame) -> Phrase:
    match frame.event:
        case story.StoryTold():
            return ["Narration."]
        case story.CharacterSpoke(who=who):
            return ended(["A line from ", named(frame.table.entry(who))])
        case story.NoteMade():
            return ["The GM makes a note."]
        case story.TableTalked():
            return ["Table talk."]
        case entries.FactNoted(who=who):
            return ended(["A fact about ", named(frame.table.entry(who))])
        case secrets.SecretPrepared():
            return ["The GM prepares a secret."]
        case secrets.SecretRevealed():
            return ["The GM reveals a secret."]
    return summary(frame)
