"""Gather the standing moves into a story."""

from collections.abc import Iterable

from events import cast, entries, rolls, story
from events.base import CharacterId
from projections.audience import Frame
from projections.history.accounts import summary, words
from projections.history.story import long_date, session_name
from projections.phrases import Phrase, emphasis, strong
from projections.recap.dilemma import CardBeats
from projections.recap.model import Beat, Member, Scene, Session, Story
from projections.recap.rolls import RollBeats
from projections.recap.standing import Standing
from projections.sessions import Stretch
from projections.table.notebook import Entry
from projections.table.state import Table

_OPENING_QUOTES = ('"', "“", "„", "«", "「")


def gather(stretch: Stretch, *, numbered: bool) -> Story:
    """With `numbered`, each beat also lists its moves."""
    members: dict[CharacterId, Member] = {}
    sessions = [_Teller(members).tell(frames, stretch.today, numbered=numbered) for frames in stretch.sessions()]
    return Story(stretch.today.title, sorted(members.values(), key=lambda member: member.npc), sessions)


class _Teller:
    """Tells one session, and keeps the cast up to date with it."""

    def __init__(self, members: dict[CharacterId, Member]) -> None:
        self._members = members
        self._session = Session()
        self._rolls = RollBeats()
        self._cards = CardBeats()
        self._standing = Standing()
        self._present: dict[CharacterId, Entry] = {}
        self._former_names: dict[CharacterId, list[str]] = {}

    def tell(self, frames: Iterable[Frame], today: Table, *, numbered: bool) -> Session:
        session = self._session
        for frame in frames:
            table = frame.table
            self._present |= table.characters
            if table.session.open:
                session.byline = long_date(table.session.date) + (f", run by {table.gm}" if table.gm else "")
            beat = self._add(frame)
            if numbered:
                beat.moves.append((frame.number, _account(frame)))
        self._rolls.finish(today)
        for who, each in self._present.items():
            formerly = self._members[who].formerly if who in self._members else []
            formerly = [name for name in formerly + self._former_names.get(who, []) if name != each.name]
            retired = who not in table.characters
            self._members[who] = Member(
                each.name, each.npc, each.player, list(each.aspects.values()), formerly, retired
            )
        session.heading = session_name(table.session)
        session.standing = self._standing.lines(table, self._present)
        return session

    def _add(self, frame: Frame) -> Beat:
        event, table = frame.event, frame.table
        begun = table.session.played or table.session.number > 1
        self._standing.add(frame, begun=begun)
        if isinstance(event, story.SceneSet):
            self._session.scenes.append(Scene(event.title))
        scene = self._session.scenes[-1]
        if beat := self._rolls.add(frame, scene) or self._cards.add(frame, scene):
            return beat
        beat = scene.begin()
        match event:
            case story.LineSpoken():
                spoken = event.words if event.words.startswith(_OPENING_QUOTES) else f"“{event.words}”"
                beat.tell(spoken, strong(f"{table.name(event.who)}:"))
            case story.NoteMade():
                beat.tell(event.words, emphasis("GM's note:"))
            case cast.AspectAdded(who=None) if all(each.loose for each in scene.beats):
                scene.aspects.append(event.name)
            case cast.AspectAdded() | cast.AspectDropped() | cast.AspectRenamed() if begun:
                beat.asides.append(summary(frame))
            case entries.EntryRenamed() if begun:
                beat.write(summary(frame))
                self._former_names.setdefault(event.who, []).append(event.was)
            case entries.EntryRetired() if not begun and not event.words:
                self._present.pop(event.who, None)
            case entries.EntryRetired():
                beat.write(summary(frame))
                beat.tell(event.words)
            case rolls.PointsGiven():
                beat.tell(event.words)
                beat.asides.append(summary(frame))
            case _:
                beat.tell(words(frame))
        return beat


def _account(frame: Frame) -> Phrase:
    match frame.event:
        case story.StoryTold():
            return ["Narration."]
        case story.LineSpoken(who=who):
            return [f"{frame.table.name(who)} speaks."]
        case story.NoteMade():
            return ["The GM makes a note."]
    return summary(frame)
