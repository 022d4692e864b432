"""What the index keeps of each move, as one viewer sees it. Every value is plain JSON."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from events.store.codec import Move
from events.text import simplified
from events.types import cast, entries, secrets, sheets, story
from events.types.base import Ask, AspectOwner, EntryId, Event
from events.types.ids import entries_in
from events.types.pictures import PictureShown
from projections.prose.introductions import Change
from projections.table.accounts import Account, account, told
from projections.table.audience import Frame
from projections.table.secrets import MAKERS
from projections.table.state import Table
from projections.table.topic import Count, counted, taking_part
from projections.text.phrases import Phrase, Span, plain


class Column(NamedTuple):
    name: str
    of: Callable[[Frame], Any]
    is_searched: bool = False  # SQLite looks into it, so it is stored as plain text


def opened(move: Move) -> list[Event]:
    """Returns the move's events, with each secret unwrapped. The move must have been through the audience filter."""
    return [event.ask if isinstance(event, secrets.SecretPrepared) else event for event in move.events]


def account_from(stored: Sequence[Any]) -> Account:
    move, session, scene, parts, author, picture = stored
    return Account(move, session, scene, phrase_from(parts), author, picture)


def phrase_from(stored: Sequence[Any]) -> Phrase:
    return [part if isinstance(part, str) else Span(part[0], part[1], part[2], tuple(part[3])) for part in stored]


# Two columns need each frame's account.
_account = lru_cache(maxsize=1)(account)


def _stored_account(frame: Frame) -> list[Any]:
    it = _account(frame)
    return [it.move, it.session, it.scene, it.phrase, it.author, it.picture]


def _naming(frame: Frame) -> list[Any]:
    """The entries that the move names by id or involves, and then each of its texts in which a name may stand."""
    # Only an ask counts: with its transfers of fate points, every PC would appear in every `session`.
    asks = [event for event in opened(frame.move) if isinstance(event, Ask)]
    ids = {id for ask in asks for id in entries_in(ask)}
    if taking_part.dispatch(type(frame.event)) is not taking_part.dispatch(Event):
        ids |= taking_part(frame.event, frame.table) & frame.table.characters.keys()
    return [sorted(ids), *(text for ask in asks for text in _texts(ask) if text)]


def _texts(ask: Ask) -> list[str | None]:
    if isinstance(ask, entries.EntryMade) and ask.kind == "thread":
        return [ask.name, ask.words]
    is_titled = ask.text_field and not isinstance(ask, story.CampaignBegun)
    return [getattr(ask, ask.text_field or "") if is_titled else ask.story]


def _making(frame: Frame) -> list[Any]:
    """Each entry that the move makes or tells a fact of: its id, whether it is made, the words, and their secrecy."""
    is_secret = isinstance(frame.event, secrets.SecretPrepared)
    asks = (event for event in opened(frame.move) if isinstance(event, (*MAKERS, entries.FactNoted)))
    return [[ask.who, isinstance(ask, MAKERS), ask.story, is_secret] for ask in asks]


def _dossier(frame: Frame) -> list[Any]:
    """What the move adds to entries' notes in the vault. Each item's first value is its kind."""
    session, is_secret = frame.table.session, isinstance(frame.event, secrets.SecretPrepared)
    # A revealed fact takes the place of its secret.
    move = frame.event.secret if isinstance(frame.event, secrets.SecretRevealed) else frame.number
    items: list[Any] = []
    for event in opened(frame.move):
        if isinstance(event, story.SessionStarted):
            items.append(["session", str(session.date)])
        if isinstance(event, MAKERS):
            items.append(["made", event.who, str(session.date), session.open])
        if isinstance(event, entries.EntryMade | entries.FactNoted) and event.words:
            items.append(["fact", event.who, move, event.words, is_secret])
        if isinstance(event, PictureShown) and event.who:
            items.append(["portrait", event.who, event.picture, event.words, is_secret])
        if isinstance(event, entries.ThreadResolved):
            items.append(["resolved", event.who, event.words])
    return items


def _hidden(frame: Frame) -> list[Any] | None:
    """For a note or a secret: its move, whether it is a note, its words, its session, and whether that was open."""
    event = frame.event
    if not (frame.viewer.is_gm and isinstance(event, story.NoteMade | secrets.SecretPrepared)):
        return None
    session = frame.table.session
    return [frame.number, isinstance(event, story.NoteMade), told(frame), session.number, session.open]


def _meeting(frame: Frame) -> list[EntryId]:
    """Whom a reader of the recap meets in the move. To be made or changed is not to be met."""
    event = frame.event
    if isinstance(event, secrets.SecretRevealed):
        return [id for shown in frame.move.events for id in entries_in(shown)]
    is_making = isinstance(event, cast.CharacterJoined | Change | PictureShown) or event.is_on_sheet
    return entries_in(event) if isinstance(event, Ask) and not event.is_hidden and not is_making else []


def _counts(frame: Frame) -> list[Count]:
    met = [event.who for event in frame.move.events if isinstance(event, _GAINS_ASPECTS)]
    here = (who for who in met if not isinstance(who, int) or who in frame.table.characters)
    return [*(aspects_count(frame.table, who) for who in here), *counted(frame.event, frame)]


def aspects_count(table: Table, who: AspectOwner) -> Count:
    return "aspects", who, list(table.aspects_of(who).items())


_GAINS_ASPECTS = (cast.CharacterJoined, cast.AspectAdded, cast.AspectRenamed, entries.EntryReturned, sheets.HitTaken)

NUMBERS = Column("moves", lambda frame: frame.number)
TEXT = Column("text", lambda frame: simplified(plain(_account(frame).phrase)), is_searched=True)
ACCOUNTS = Column("accounts", _stored_account)
NAMING = Column("naming", _naming)
MAKING = Column("making", _making)
DOSSIER = Column("dossier", _dossier)
HIDDEN = Column("hidden", _hidden)
MEETING = Column("meeting", _meeting)
COUNTS = Column("counts", _counts)
COLUMNS = (NUMBERS, TEXT, ACCOUNTS, NAMING, MAKING, DOSSIER, HIDDEN, MEETING, COUNTS)
