"""What the GM prepares, and later shows."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import Field

from events.types import cast, entries, pictures, rolls, story, tallies
from events.types.base import IF_SET, Ask, AspectId, AspectOwner, Event, MoveId, Worded, Words
from events.types.formatting import Formatted
from events.types.topics import TOPIC_EVENTS

# Any public ask can be stored as a secret. Its move's declaration says whether it can be made as one.
if TYPE_CHECKING:
    Preparation = Ask
else:
    _PUBLIC_ASKS = (kind for kind in TOPIC_EVENTS if issubclass(kind, Ask) and kind.public)
    Preparation = Annotated[reduce(or_, _PUBLIC_ASKS), Field(discriminator="type")]


class SecretPrepared(Ask):
    """A move made with --secret. It is wrapped, so that nothing can take it for the public move."""

    is_play = False
    is_hidden = True
    type: Literal["secret_prepared"] = "secret_prepared"
    ask: Preparation

    @property
    def story(self) -> str:
        return self.ask.story


class SecretRevealed(Worded):
    """Shows what the move `secret` added, or only one `aspect` of it. `disclosed` is that move's words.
    `throw` is that move if it threw dice, and `shown` if it is a picture. `whispered` says who sent it to whom.

    Its consequences are the public events, so the table needs nothing from the secret move.
    """

    is_play = False
    public = True
    type: Literal["secret_revealed"] = "secret_revealed"
    secret: MoveId
    aspect: AspectId | None = None
    of_note: bool = False
    disclosed: Words = ""
    formatting: Formatted = None  # of `disclosed`
    throw: rolls.DiceThrown | None = None
    shown: pictures.PictureShown | None = None
    whispered: Annotated[str, IF_SET] = ""
    starts_scene: Annotated[bool, IF_SET] = False


class SecretResolved(Worded):
    """The GM is done with the note or secret of that move. It can still be revealed."""

    is_play = False
    is_hidden = True
    type: Literal["secret_resolved"] = "secret_resolved"
    secret: MoveId


def unwrapped(ask: Ask) -> Ask:
    return ask.ask if isinstance(ask, SecretPrepared) else ask


class Disclosure(NamedTuple):
    """One thing that the table learns: the `name` of entry 4 is Zed."""

    who: AspectOwner
    what: str
    text: str


def disclosures(events: Iterable[Event]) -> frozenset[Disclosure]:
    """Returns what those events tell: a reveal's consequences, or the ask that a secret holds."""
    return frozenset(each for event in events for each in _parts(event))


def _parts(event: Event) -> Iterator[Disclosure]:
    match event:
        case cast.CharacterJoined(who=who):
            yield from (Disclosure(who, "kind", "npc"), Disclosure(who, "name", event.name))
            yield from (Disclosure(who, "aspect", aspect.name) for aspect in event.aspects)
        case cast.AspectAdded(who=who):
            yield from (Disclosure(who, "aspect", aspect.name) for aspect in event.aspects)
            yield from [] if event.invokes is None else [Disclosure(who, "invokes", f"{event.invokes} {event.boost}")]
        case entries.EntryMade(who=who):
            yield from (Disclosure(who, "kind", event.kind), Disclosure(who, "name", event.name))
            yield from [Disclosure(who, "words", event.words)] if event.words else []
            yield from [Disclosure(who, "holder", str(event.holder))] if event.holder else []
            if event.size:
                yield from (Disclosure(who, "size", str(event.size)), Disclosure(who, "filled", str(event.filled)))
        case entries.ItemGiven():
            yield Disclosure(event.item, "holder", str(event.target))
        case entries.FactNoted() | tallies.ClockTicked():
            yield Disclosure(event.who, "words", event.words)
        case pictures.PictureShown():
            yield from (Disclosure(event.who, "picture", event.picture), Disclosure(event.who, "caption", event.words))
        case story.SceneStaged(name=title) | story.SceneSet(title=title):
            yield Disclosure(None, "scene", title)
        case rolls.RollClosed() | rolls.PointsTransferred():
            pass  # these follow from what is public
        case story.StoryTold() | story.NoteMade() | story.Whispered():
            yield Disclosure(None, "words", event.words)
        case _:
            yield Disclosure(None, "event", event.model_dump_json())
