"""A move in words, as the log, the replies and the replays give it."""

from dataclasses import dataclass

from events.types import corrections, secrets, story
from events.types.base import Ask, Event
from events.types.cast import CharacterJoined
from events.types.formatting import Formatting
from events.types.pictures import PictureShown
from events.types.rolls import RollMade
from projections.table.audience import Frame
from projections.table.state import Table
from projections.table.topic import Json
from projections.table.wording import sentence
from projections.text.phrases import Phrase, Span, joined, names, plain, story_words

_PROSE = (story.StoryTold, story.CharacterSpoke, story.NoteMade, story.Whispered, story.TableTalked)


@sentence.register
def _(event: corrections.MoveAmended, table: Table) -> Phrase:
    return [f"Move {event.target} is amended."]


@sentence.register
def _(event: corrections.MoveStruck, table: Table) -> Phrase:
    return [f"Move {event.target} is struck."]


@sentence.register
def _(event: corrections.MovesEdited, table: Table) -> Phrase:
    changes = {"amended": event.amended, "struck": event.struck, "inserted": event.inserted}
    return [f"Corrected: {names(f'{len(moves):,} {how}' for how, moves in changes.items() if moves)}."]


@dataclass(slots=True)
class Account:
    move: int
    session: int
    scene: str | None
    phrase: Phrase
    author: str | None = None
    picture: str | None = None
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
            "picture": self.picture,
        } | ({"was": plain(self.was)} if self.was else {})


def summary(frame: Frame) -> Phrase:
    """Returns what the move did, without its story words."""
    events = frame.move.events
    if isinstance(events[-1], CharacterJoined) and isinstance(frame.event, RollMade | story.CharacterSpoke):
        events = [events[-1], *events[:-1]]  # they join first
    return joined(" ", (sentence(event, frame.table) for event in events))


def words(frame: Frame) -> str:
    event = frame.event
    if isinstance(event, secrets.SecretRevealed):
        return "\n".join(filter(None, [event.disclosed, event.words]))
    return event.story if isinstance(event, Ask) else ""


def told(frame: Frame) -> Phrase:
    """Returns the move's words as their writer formatted them."""
    formatting: Formatting | None = getattr(frame.event, "formatting", None)
    if formatting is None:
        return [Span("words", text)] if (text := words(frame)) else []
    sign = f"{'  ' * bullet.depth}{bullet.sign} " if (bullet := formatting.bullet) else ""
    return [*([sign] if sign else []), *story_words(words(frame), formatting.stressed)]


def account(frame: Frame) -> Account:
    phrase = joined(" " if type(frame.event) in _PROSE else "\n", [summary(frame), told(frame)])
    scene = frame.table.scene
    title = scene.title if scene else None
    return Account(frame.number, frame.session, title, phrase, frame.move.author, picture_of(frame.event))


def picture_of(event: Event) -> str | None:
    """Returns the picture of a move, given its first event as the viewer sees it."""
    if type(event) is secrets.SecretPrepared:
        event = event.ask
    elif type(event) is secrets.SecretRevealed and event.shown:
        event = event.shown
    return event.picture if type(event) is PictureShown else None
