"""What the recap says of each move."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatchmethod

from events.types import cast, dilemma, entries, rolls, secrets, story, tallies
from events.types.base import Ask, EntryId, Event
from events.types.ids import entries_in
from projections.game.effects import sentence
from projections.game.naming import ended, named
from projections.game.secrets import unveiled
from projections.game.state import Table
from projections.phrases import Phrase, Span, aspects, joined, label, listed, stressed, strong
from projections.recap.cast import Cast
from projections.recap.dilemma import CardTeller
from projections.recap.model import Beat, Detail, Draft, Passage
from projections.recap.prose import Voice, capitalised
from projections.recap.rolls import RollTeller, unfinished
from projections.recap.standing import Standing
from projections.reports.accounts import summary
from projections.timeline.audience import Frame
from projections.timeline.sessions import Stretch

# A change to an entry, or to the scene's aspects.
_Change = (
    cast.CharacterJoined
    | cast.AspectAdded
    | cast.AspectDropped
    | cast.AspectRenamed
    | cast.PlayerNamed
    | entries.EntryMade
    | entries.FactNoted
    | entries.ItemGiven
    | entries.ThreadResolved
    | entries.EntryRenamed
    | entries.EntryAliased
    | entries.EntryRetired
    | entries.EntryReturned
)
_NAMING = (cast.CharacterJoined, entries.EntryMade, entries.EntryRenamed, entries.EntryAliased)


class Teller:
    _draft: Draft

    def __init__(self, stretch: Stretch, detail: Detail, voice: Voice) -> None:
        self.cast = Cast()
        self._standing = Standing(voice)
        self._is_full = detail == "full"
        self._voice = voice
        self._lapsed = set(unveiled(stretch.today).lapsed)
        # The words of these are told once, where they are revealed.
        revealed = stretch.today.secrets.revealed.items()
        self._revealed = {secret for secret, reveal in revealed if not stretch.until or reveal < stretch.until}
        # Changes that were prepared for the next session, and do not stand until it starts.
        self._changes_ahead: list[Event] = []
        self._is_ahead = False
        self._tell_by_type = self._tell  # bound once, since binding it costs more than most tellings
        self._turn_to(Draft())

    def catch_up(self, table: Table) -> None:
        """Learns the cast and the entries from the table where the recap starts."""
        self.cast.open_with(table.pcs)
        for entry in table.entries():
            self._standing.file(entry)
            self._voice.names.learn(entry)

    def begin(self, frame: Frame, draft: Draft) -> None:
        """Starts a session's draft with what carries over from the last one. Call it before telling the first move."""
        table = frame.table
        self._turn_to(draft)
        for event in self._changes_ahead:
            self._standing.add(table, event)
        self._changes_ahead.clear()
        if table.cliffhanger and table.scene:
            draft.add(Beat("scene", passages=[Passage([_title(table.scene.title), ", continued"], frame.number)]))
            if table.scene.aspects:
                self._set(table.scene.aspects.values(), frame.number)
        for roll in table.open_rolls:
            self._introduce(frame, frame.event, [side.who for side in roll.sides])
            draft.write(["From last time, ", *unfinished(table, roll)], frame.number)

    def finish(self, table: Table, *, last: bool) -> list[Phrase]:
        """Sums up the session's remaining rolls, and returns where things stand."""
        self._rolls.finish()
        return self._standing.close(table, last=last)

    def prepare(self, frame: Frame, draft: Draft) -> None:
        """Tells a move in the next session's draft."""
        own, self._draft, self._is_ahead = self._draft, draft, True
        self.tell(frame)
        self._draft, self._is_ahead = own, False

    def tell(self, frame: Frame) -> None:
        event = frame.event
        if getattr(type(event), "is_play", False):
            self.cast.played()
        for each in frame.move.events:
            if type(each) is rolls.RollClosed:
                self._rolls.closed(_by_nickname(frame), each)
            elif type(each) in _NAMING:
                self._voice.names.learn(frame.table.entry(entries_in(each)[0]))
        self._tell_by_type(event, frame)
        if self._is_full:
            account = [strong(f"Move {frame.number}."), " ", *_account(frame)]
            self._draft.last.accounts.append(Passage(account, frame.number))

    def _turn_to(self, draft: Draft) -> None:
        self._draft = draft
        self._rolls, self._cards = RollTeller(draft, self._voice), CardTeller(draft, self._voice)

    def _write(self, frame: Frame, *phrases: Phrase, secret: bool = False) -> Beat:
        return self._draft.write(joined(" ", phrases), frame.number, secret=secret)

    def _introduce(self, frame: Frame, event: Event, ids: Iterable[EntryId] | None = None) -> None:
        for phrase in self.cast.introductions(frame.table, event, entries_in(event) if ids is None else ids):
            self._write(frame, phrase)

    def _set(self, names: Iterable[str], move: int) -> None:
        setting = self._draft.last if self._draft.last.kind == "setting" else self._draft.add(Beat("setting"))
        setting.passages.append(Passage(ended(aspects(names)), move))

    def _stands(self, table: Table, event: Event) -> None:
        if self._is_ahead:
            self._changes_ahead.append(event)
        else:
            self._standing.add(table, event)

    @singledispatchmethod
    def _tell(self, event: Event, frame: Frame) -> None:
        """Tells a move that has no telling of its own: its sentence from the log, and then its words."""
        if isinstance(event, Ask):
            self._introduce(frame, event)
            self._write(frame, summary(frame), self._voice.sentence(event.story))

    @_tell.register
    def _nothing(self, event: story.CampaignBegun | story.SessionStarted | story.MoveStarred, frame: Frame) -> None:
        """Leaves out a move that shows only in headings or emphasis."""

    @_tell.register
    def _scene(self, event: story.SceneSet, frame: Frame) -> None:
        self._draft.add(Beat("scene", passages=[Passage([_title(event.title)], frame.number)]))

    @_tell.register
    def _narration(self, event: story.StoryTold, frame: Frame) -> None:
        self._draft.write(self._voice.sentence(event.words), frame.number)

    @_tell.register
    def _end(self, event: story.SessionEnded, frame: Frame) -> None:
        self._write(frame, self._voice.sentence(event.words))

    @_tell.register
    def _speech(self, event: story.CharacterSpoke, frame: Frame) -> None:
        self._introduce(frame, event)
        speaker = named(_by_nickname(frame).table.entry(event.who), "strong")
        self._draft.write([speaker, strong(":"), " ", *self._voice.speech(event.words)], frame.number)

    @_tell.register
    def _table_talk(self, event: story.TableTalked, frame: Frame) -> None:
        if self._is_full:
            self._write(frame, [label("Out of character:")], self._voice.sentence(event.words))

    @_tell.register
    def _gm(self, event: cast.GmNamed, frame: Frame) -> None:
        said = sentence(event, frame.table) if self.cast.has_begun else ()
        self._write(frame, said, self._voice.sentence(event.words))

    @_tell.register
    def _note(self, event: story.NoteMade, frame: Frame) -> None:
        if event.words:
            self._write(frame, [label("GM's note:")], self._secret_words(frame, event.words), secret=True)

    @_tell.register
    def _secret(self, event: secrets.SecretPrepared, frame: Frame) -> None:
        lapsed = [label("(lapsed)")] if frame.number in self._lapsed else []
        self._write(frame, summary(frame), self._secret_words(frame, event.story), lapsed, secret=True)

    def _secret_words(self, frame: Frame, words: str) -> Phrase:
        return ["(revealed later)"] if frame.number in self._revealed else self._voice.sentence(words)

    @_tell.register
    def _reveal(self, event: secrets.SecretRevealed, frame: Frame) -> None:
        table, (shown, *more) = frame.table, frame.move.events[1:]
        words = self._voice.sentence(event.words)
        if isinstance(shown, cast.CharacterJoined):
            said = [words, *self.cast.introductions(table, shown, [shown.who])]
            held = [[named(table.entry(entries_in(each)[0]), "strong")] for each in more]
            said += [ended(["Holding ", *listed(held)])] if held else []
        else:
            self._introduce(frame, shown)
            said = [[label("Revealed:")], sentence(shown, table), self._voice.sentence(event.disclosed)]
            said += [*(sentence(each, table) for each in more), words]
        self._write(frame, *said)
        for each in (shown, *more):
            self._stands(table, each)

    @_tell.register
    def _change(self, event: _Change, frame: Frame) -> None:
        table = frame.table
        if self.cast.makes(table, event):
            return
        if isinstance(event, cast.AspectAdded) and not event.who and self._draft.last.kind != "paragraph":
            self._set((each.name for each in event.aspects), frame.number)
            return
        self._introduce(frame, event)
        self._stands(table, event)
        if not isinstance(event, cast.CharacterJoined):
            said = sentence(event, table)
            is_death = isinstance(event, entries.EntryRetired) and event.why == "dead"
            self._write(frame, stressed(said) if is_death else said, self._voice.sentence(getattr(event, "words", "")))

    @_tell.register
    def _roll(self, event: rolls.RollMade, frame: Frame) -> None:
        self._introduce(frame, event)
        self._rolls.made(_by_nickname(frame), event)

    @_tell.register
    def _invoke_or_compel(self, event: rolls.AspectInvoked | rolls.AspectCompelled, frame: Frame) -> None:
        self._introduce(frame, event)
        self._rolls.changed(_by_nickname(frame), event)

    @_tell.register
    def _outcome(self, event: rolls.OutcomeTold, frame: Frame) -> None:
        self._introduce(frame, event, [side.who for side in frame.table.rolls[event.roll].sides])
        self._rolls.outcome(_by_nickname(frame), event.roll, event.words)

    @_tell.register
    def _outcomes(self, event: rolls.OutcomesTold, frame: Frame) -> None:
        self._rolls.outcomes(_by_nickname(frame), event)

    @_tell.register
    def _group_roll(self, event: rolls.GroupRolled, frame: Frame) -> None:
        self._rolls.made_for_all(_by_nickname(frame), event)

    @_tell.register
    def _assist(self, event: rolls.RollAssisted, frame: Frame) -> None:
        self._introduce(frame, event)
        self._rolls.assisted(_by_nickname(frame), event)

    @_tell.register
    def _tally(self, event: tallies.ClockTicked | tallies.Counted, frame: Frame) -> None:
        self._introduce(frame, event)
        self._stands(frame.table, event)
        aside = Passage(summary(_by_nickname(frame)), frame.number)
        self._write(frame, self._voice.sentence(event.words)).asides.append(aside)

    @_tell.register
    def _gift(self, event: rolls.PointsGiven, frame: Frame) -> None:
        frame = _by_nickname(frame)
        if isinstance(event.source, int):
            words = self._voice.deed(frame.table.entry(event.source), event.words)
        else:
            words = self._voice.sentence(event.words)
        self._write(frame, words).asides.append(Passage(summary(frame), frame.number))

    @_tell.register
    def _throw(self, event: rolls.DiceThrown, frame: Frame) -> None:
        self._write(frame, self._voice.sentence(event.words)).asides.append(Passage(summary(frame), frame.number))

    @_tell.register
    def _dilemma(self, event: dilemma.DilemmaPosed, frame: Frame) -> None:
        self._introduce(frame, event)
        self._cards.posed(frame)

    @_tell.register
    def _card(self, event: dilemma.CardMove, frame: Frame) -> None:
        if player := frame.table.game.player:
            self._introduce(frame, event, [player])
        self._cards.played(_by_nickname(frame), event)
        self._stands(frame.table, event)


def _by_nickname(frame: Frame) -> Frame:
    """Returns the frame with each character called by their first nickname, if they have one."""
    called = {id: each._replace(name=each.aliases[0]) for id, each in frame.table.characters.items() if each.aliases}
    return frame.showing(replace(frame.table, characters=frame.table.characters | called)) if called else frame


def _title(text: str) -> Span:
    return Span("name", capitalised(text))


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
