"""A move in words, as the log, the replies and the replays give it."""

from dataclasses import dataclass

from events import corrections, secrets, story
from events.base import Ask, Event
from events.cast import CharacterJoined
from events.handlers import Handlers
from events.rolls import RollMade
from projections.audience import Frame
from projections.history import cast, dilemma, entries, rolls
from projections.history import story as story_sentences
from projections.phrases import Phrase, Span, emphasis, joined, names, plain
from projections.table.data import Json
from projections.table.secrets import unveiled
from projections.table.state import Table

_SENTENCES = Handlers[Phrase](
    cast.SENTENCES | entries.SENTENCES | story_sentences.SENTENCES | rolls.SENTENCES | dilemma.SENTENCES
)
_PROSE = (story.StoryTold, story.LineSpoken, story.NoteMade, story.TableTalked)


@_SENTENCES.on
def move_amended(table: Table, event: corrections.MoveAmended) -> Phrase:
    return [f"Move {event.target} is amended."]


@_SENTENCES.on
def move_struck(table: Table, event: corrections.MoveStruck) -> Phrase:
    return [f"Move {event.target} is struck."]


@_SENTENCES.on
def moves_edited(table: Table, event: corrections.MovesEdited) -> Phrase:
    changes = {"amended": event.amended, "struck": event.struck, "inserted": event.inserted}
    return [f"An edit: {names(f'{len(moves):,} {how}' for how, moves in changes.items() if moves)}."]


@_SENTENCES.on
def secret_prepared(table: Table, event: secrets.SecretPrepared) -> Phrase:
    try:
        return [emphasis("Secret:"), " ", *sentence(unveiled(table).table, event.ask)]
    except KeyError:
        return [emphasis("Secret:"), " it has lapsed, since what it was about is gone."]


@_SENTENCES.on
def secret_revealed(table: Table, event: secrets.SecretRevealed) -> Phrase:
    return [emphasis("Revealed:")]


@dataclass(slots=True)
class Account:
    move: int
    session: int
    scene: str | None
    phrase: Phrase
    author: str | None = None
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
            "author": self.author,
        } | ({"was": plain(self.was)} if self.was else {})


def sentence(table: Table, event: Event) -> Phrase:
    """Empty for an event that goes without saying."""
    write = _SENTENCES.get(type(event))
    return write(table, event) if write else ()


def summary(frame: Frame) -> Phrase:
    """What the move did, without its words."""
    events = frame.move.events
    if isinstance(events[-1], CharacterJoined) and isinstance(frame.event, RollMade | story.LineSpoken):
        events = [events[-1], *events[:-1]]  # they join first
    return joined(" ", (sentence(frame.table, event) for event in events))


def words(frame: Frame) -> str:
    event = frame.event
    if isinstance(event, secrets.SecretRevealed):
        return "\n".join(filter(None, [event.disclosed, event.words]))
    return event.story if isinstance(event, Ask) else ""


def account(frame: Frame) -> Account:
    told = [Span("words", text)] if (text := words(frame)) else []
    phrase = joined(" " if type(frame.event) in _PROSE else "\n", [summary(frame), told])
    scene = frame.table.scene
    return Account(frame.number, frame.session, scene.title if scene else None, phrase, frame.move.author)
