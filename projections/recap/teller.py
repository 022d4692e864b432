"""What the recap says of each move."""

from collections.abc import Iterable

from events import cast, dilemma, entries, rolls, secrets, story
from events.base import EntryId, Event, Worded
from events.handlers import Handlers
from projections.audience import Frame
from projections.history.accounts import sentence, summary
from projections.history.naming import ended, named
from projections.phrases import Phrase, Span, aspects, joined, label, listed, stressed, strong
from projections.recap.cast import Cast, involved
from projections.recap.dilemma import CardTeller
from projections.recap.model import Beat, Detail, Draft, Passage
from projections.recap.prose import Voice, capitalised
from projections.recap.rolls import RollTeller, unfinished
from projections.recap.standing import Standing
from projections.sessions import Stretch
from projections.table.secrets import unveiled
from projections.table.state import Table

_TELLS = Handlers[None]()
_NAMING = (cast.CharacterJoined, entries.EntryMade, entries.EntryRenamed)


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
        self._turn_to(Draft())

    def catch_up(self, table: Table) -> None:
        """Learn how things are when the recap starts."""
        self.cast.open_with(table.pcs)
        for entry in table.entries():
            self._standing.file(entry)
            self._voice.names.learn(entry)

    def begin(self, frame: Frame, draft: Draft) -> None:
        """Before a session's first move is told."""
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
        """Returns where things stand."""
        self._rolls.finish()
        return self._standing.close(table, last=last)

    def prepare(self, frame: Frame, draft: Draft) -> None:
        """Tell a move in the next session's draft."""
        own, self._draft, self._is_ahead = self._draft, draft, True
        self.tell(frame)
        self._draft, self._is_ahead = own, False

    def tell(self, frame: Frame) -> None:
        event = frame.event
        if getattr(type(event), "is_play", False):
            self.cast.played()
        for each in frame.move.events:
            if type(each) is rolls.RollClosed:
                self._rolls.closed(frame, each)
            elif type(each) in _NAMING:
                self._voice.names.learn(frame.table.entry(involved(each)[0]))
        if tell := _TELLS.get(type(event)):
            tell(self, frame, event)
        elif isinstance(event, Worded) and event.words:
            self._write(frame, self._voice.sentence(event.words))
        if self._is_full:
            account = [strong(f"Move {frame.number}."), " ", *_account(frame)]
            self._draft.last.accounts.append(Passage(account, frame.number))

    def _turn_to(self, draft: Draft) -> None:
        self._draft = draft
        self._rolls, self._cards = RollTeller(draft, self._voice), CardTeller(draft, self._voice)

    def _write(self, frame: Frame, *phrases: Phrase, secret: bool = False) -> Beat:
        return self._draft.write(joined(" ", phrases), frame.number, secret=secret)

    def _introduce(self, frame: Frame, event: Event, ids: Iterable[EntryId] | None = None) -> None:
        for phrase in self.cast.introductions(frame.table, event, involved(event) if ids is None else ids):
            self._write(frame, phrase)

    def _set(self, names: Iterable[str], move: int) -> None:
        setting = self._draft.last if self._draft.last.kind == "setting" else self._draft.add(Beat("setting"))
        setting.passages.append(Passage(ended(aspects(names)), move))

    def _stands(self, table: Table, event: Event) -> None:
        if self._is_ahead:
            self._changes_ahead.append(event)
        else:
            self._standing.add(table, event)

    @_TELLS.on
    def _scene(self, frame: Frame, event: story.SceneSet) -> None:
        self._draft.add(Beat("scene", passages=[Passage([_title(event.title)], frame.number)]))

    @_TELLS.on
    def _narration(self, frame: Frame, event: story.StoryTold) -> None:
        self._draft.write(self._voice.sentence(event.words), frame.number)

    @_TELLS.on
    def _end(self, frame: Frame, event: story.SessionEnded) -> None:
        self._write(frame, self._voice.sentence(event.words))

    @_TELLS.on
    def _line(self, frame: Frame, event: story.LineSpoken) -> None:
        self._introduce(frame, event)
        speaker = named(frame.table.entry(event.who), "strong")
        self._draft.write([speaker, strong(":"), " ", *self._voice.speech(event.words)], frame.number)

    @_TELLS.on
    def _table_talk(self, frame: Frame, event: story.TableTalked) -> None:
        if self._is_full:
            self._write(frame, [label("Out of character:")], self._voice.sentence(event.words))

    @_TELLS.on
    def _gm(self, frame: Frame, event: cast.GmNamed) -> None:
        said = sentence(frame.table, event) if self.cast.has_begun else ()
        self._write(frame, said, self._voice.sentence(event.words))

    @_TELLS.on
    def _note(self, frame: Frame, event: story.NoteMade) -> None:
        if event.words:
            self._write(frame, [label("GM's note:")], self._secret_words(frame, event.words), secret=True)

    @_TELLS.on
    def _secret(self, frame: Frame, event: secrets.SecretPrepared) -> None:
        lapsed = [label("(lapsed)")] if frame.number in self._lapsed else []
        self._write(frame, summary(frame), self._secret_words(frame, event.story), lapsed, secret=True)

    def _secret_words(self, frame: Frame, words: str) -> Phrase:
        return ["(revealed later)"] if frame.number in self._revealed else self._voice.sentence(words)

    @_TELLS.on
    def _reveal(self, frame: Frame, event: secrets.SecretRevealed) -> None:
        table, (shown, *more) = frame.table, frame.move.events[1:]
        words = self._voice.sentence(event.words)
        if isinstance(shown, cast.CharacterJoined):
            said = [words, *self.cast.introductions(table, shown, [shown.who])]
            held = [[named(table.entry(involved(each)[0]), "strong")] for each in more]
            said += [ended(["Holding ", *listed(held)])] if held else []
        else:
            self._introduce(frame, shown)
            said = [[label("Revealed:")], sentence(table, shown), self._voice.sentence(event.disclosed)]
            said += [*(sentence(table, each) for each in more), words]
        self._write(frame, *said)
        for each in (shown, *more):
            self._stands(table, each)

    def _change(self, frame: Frame, event: Event) -> None:
        """To an entry, or to the scene's aspects."""
        table = frame.table
        if self.cast.makes(table, event):
            return
        if isinstance(event, cast.AspectAdded) and not event.who and self._draft.last.kind != "paragraph":
            self._set((each.name for each in event.aspects), frame.number)
            return
        self._introduce(frame, event)
        self._stands(table, event)
        if not isinstance(event, cast.CharacterJoined):
            said = sentence(table, event)
            is_death = isinstance(event, entries.EntryRetired) and event.why == "dead"
            self._write(frame, stressed(said) if is_death else said, self._voice.sentence(getattr(event, "words", "")))

    @_TELLS.on
    def _roll(self, frame: Frame, event: rolls.RollMade) -> None:
        self._introduce(frame, event)
        self._rolls.made(frame, event)

    def _invoke_or_compel(self, frame: Frame, event: rolls.AspectInvoked | rolls.AspectCompelled) -> None:
        self._introduce(frame, event)
        self._rolls.changed(frame, event)

    @_TELLS.on
    def _outcome(self, frame: Frame, event: rolls.OutcomeTold) -> None:
        self._introduce(frame, event, [side.who for side in frame.table.rolls[event.roll].sides])
        self._rolls.outcome(frame, event)

    @_TELLS.on
    def _gift(self, frame: Frame, event: rolls.PointsGiven) -> None:
        if isinstance(event.source, int):
            words = self._voice.deed(frame.table.entry(event.source), event.words)
        else:
            words = self._voice.sentence(event.words)
        self._write(frame, words).asides.append(Passage(summary(frame), frame.number))

    @_TELLS.on
    def _throw(self, frame: Frame, event: rolls.DiceThrown) -> None:
        self._write(frame, self._voice.sentence(event.words)).asides.append(Passage(summary(frame), frame.number))

    @_TELLS.on
    def _dilemma(self, frame: Frame, event: dilemma.DilemmaPosed) -> None:
        self._introduce(frame, event)
        self._cards.posed(frame)

    def _card(self, frame: Frame, event: dilemma.CardMove) -> None:
        if player := frame.table.game.player:
            self._introduce(frame, event, [player])
        self._cards.played(frame, event)
        self._stands(frame.table, event)


_CHANGES: tuple[type[Event], ...] = (
    *(cast.CharacterJoined, cast.AspectAdded, cast.AspectDropped, cast.AspectRenamed, cast.PlayerNamed),
    *(entries.EntryMade, entries.FactNoted, entries.ItemGiven, entries.ThreadResolved),
    *(entries.EntryRenamed, entries.EntryRetired, entries.EntryReturned),
)
_TELLS.update(dict.fromkeys(_CHANGES, Teller._change))
_TELLS.update(dict.fromkeys((rolls.AspectInvoked, rolls.AspectCompelled), Teller._invoke_or_compel))
_TELLS.update(dict.fromkeys(dilemma.CardMove.__subclasses__(), Teller._card))


def _title(text: str) -> Span:
    return Span("name", capitalised(text))


def _account(frame: Frame) -> Phrase:
    match frame.event:
        case story.StoryTold():
            return ["Narration."]
        case story.LineSpoken(who=who):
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
