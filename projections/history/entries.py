"""A move in words, as the log, the replies and the replays give it."""

from dataclasses import dataclass

from events import corrections, story
from events.base import Event, Worded
from events.handlers import Handlers
from projections.audience import Frame
from projections.history import cast, dilemma, rolls
from projections.history import story as story_sentences
from projections.phrases import Phrase, Span, joined, plain
from projections.table.data import Json
from projections.table.state import Table

_SENTENCES = Handlers[Phrase](cast.SENTENCES | story_sentences.SENTENCES | rolls.SENTENCES | dilemma.SENTENCES)
_PROSE = (story.StoryTold, story.LineSpoken, story.NoteMade)


@_SENTENCES.on
def move_amended(table: Table, event: corrections.MoveAmended) -> Phrase:
    return [f"Move {event.target} is amended."]


@_SENTENCES.on
def move_struck(table: Table, event: corrections.MoveStruck) -> Phrase:
    return [f"Move {event.target} is struck."]


@dataclass(slots=True)
class Entry:
    move: int
    session: int
    scene: str | None
    phrase: Phrase
    status: str = "standing"  # or "undone", or "struck"
    was: Phrase = ()  # before it was amended

    def data(self) -> Json:
        return {
            "move": self.move,
            "text": plain(self.phrase),
            "standing": self.status == "standing",
            "status": self.status,
            "session": self.session,
            "scene": self.scene,
        } | ({"was": plain(self.was)} if self.was else {})


def sentence(table: Table, event: Event) -> Phrase:
    """Empty for an event that goes without saying."""
    write = _SENTENCES.get(type(event))
    return write(table, event) if write else ()


def summary(frame: Frame) -> Phrase:
    """What the move did, without its words."""
    return joined(" ", (sentence(frame.table, event) for event in frame.move.events))


def words(frame: Frame) -> str:
    return frame.event.words if isinstance(frame.event, Worded) else ""


def entry(frame: Frame) -> Entry:
    told = [Span("words", text)] if (text := words(frame)) else []
    phrase = joined(" " if type(frame.event) in _PROSE else "\n", [summary(frame), told])
    scene = frame.table.scene
    return Entry(frame.number, frame.session, scene.title if scene else None, phrase)
