"""Plays the sessions of some notes, and refuses one that has been brought in before."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events import limits
from events.errors import Illegal
from events.store.codec import decode
from events.store.record import Record, checksum
from events.store.store import Store
from events.types import story
from events.types.pictures import PictureShown
from events.types.secrets import SecretPrepared
from journal.commands.notes.parting import Hiding
from journal.commands.notes.passages import moves_of
from journal.commands.notes.reading import Session
from journal.engine.call import Call
from journal.engine.campaign import Campaign
from journal.moves.story import lowest_number
from journal.syntax.lookups import characters
from projections.table.topic import Json
from projections.text.phrases import Row, count, strong

# By the key that counts them in JSON.
_COUNTED = {
    "scenes": (story.SceneSet, "scene"),
    "passages": (story.StoryTold, "passage"),
    "speech": (story.CharacterSpoke, "spoken line"),
    "notes": (story.NoteMade, "GM's note"),
    "pictures": (PictureShown, "picture"),
    "secret_pictures": (SecretPrepared, "secret picture"),
}


class Brought(NamedTuple):
    """What one session became."""

    file: str
    start: story.SessionStarted
    counts: Counter[type]

    def data(self) -> Json:
        start, counts = self.start, {key: self.counts[kind] for key, (kind, _) in _COUNTED.items()}
        return {"file": self.file, "number": start.number, "title": start.title, "date": str(start.date), **counts}

    def rows(self) -> list[Row]:
        name = f"Session {self.start.number}" + (f": {self.start.title}" if self.start.title else "")
        counts = ", ".join(
            count(self.counts[kind], noun)
            for kind, noun in _COUNTED.values()
            if self.counts[kind] or "picture" not in noun
        )
        return [Row([strong(name), f", {self.start.date}, from {self.file}"]), Row([counts], "  ")]


def bring_in(call: Call, campaign: Campaign, sessions: Sequence[Session]) -> list[Brought]:
    brought: dict[int, Brought] = {}
    cast = characters(campaign.table)
    for session in call.request.track(sessions, len(sessions)):
        _require_new(campaign, session, brought)
        # The other records keep the request's own token, so a request sent twice is still played once.
        stamp = call.stamp._replace(token=_token(session, dated=session.date is not None))
        move, counts = campaign.make(_start(campaign, session), stamp), Counter[type]()
        brought[move.number] = Brought(session.file, move.all(story.SessionStarted)[0], counts)
        doubted: dict[Hiding, list[int]] = {}
        for _, ask, hiding in call.request.track(moves_of(session.blocks, session.secrets, cast), len(session.blocks)):
            number = campaign.make(ask, call.stamp).number
            counts[type(ask)] += 1
            if hiding and hiding.doubt:
                doubted.setdefault(hiding, []).append(number)
        call.notices += (_doubt(session.file, hiding, numbers) for hiding, numbers in doubted.items())
        campaign.make(story.SessionEnded(), call.stamp)
    return list(brought.values())


def _doubt(file: str, hiding: Hiding, moves: Sequence[int]) -> str:
    """Names a label by where it is, and by our own word for it, since the table may be reading."""
    first, last = moves[0], moves[-1]
    found = f"{file}, {hiding.where}: “{hiding.doubt}” reads as a label, so"
    if first == last:
        return f"{found} move {first} is the GM's. If it is for the table, type `reveal {first}`."
    return f"{found} moves {first} to {last} are the GM's. `reveal {first}` shows the table the first, and so on."


def _start(campaign: Campaign, session: Session) -> story.SessionStarted:
    is_free = session.number is not None and lowest_number(campaign.table) <= session.number <= limits.SESSION
    date = session.date or datetime.date.today()
    return story.SessionStarted(title=session.title or None, date=date, wanted=session.number if is_free else None)


def _token(session: Session, *, dated: bool) -> str:
    """Returns the token for the `session` record. `dated` says that the notes gave their own date."""
    return checksum(f"notes|{session.fingerprint}|{dated}")


def _require_new(campaign: Campaign, session: Session, brought: dict[int, Brought]) -> None:
    """Refuses a session that stands. `brought` has this command's earlier ones, by their first moves."""
    for record in _earlier(campaign.store, session):
        move = campaign.timeline.move(record.head)
        if move is None or not isinstance(start := move.events[0], story.SessionStarted):
            continue
        what = session.file if session.is_whole_file else f"Part of {session.file}"
        if move.number in brought:
            raise Illegal(
                f"{what} holds the same notes as {brought[move.number].file}, which would be session {start.number}.",
                "Nothing was brought in. Name only one of them.",
            )
        title = f", “{start.title}”" if start.title else ""
        way = "Leave it out" if session.is_whole_file else "Put the new sessions in a file of their own"
        raise Illegal(
            f"{what} is already session {start.number}{title}, from move {move.number}.",
            f"Nothing was brought in. {way}, or first type `restore {record.parent}`, "
            "which takes back that session and every move since.",
        )


def _earlier(store: Store, session: Session) -> Iterator[Record]:
    """Yields each `session` record made from the same content, unless both gave dates and these differ."""
    yield from store.with_token(_token(session, dated=False))
    for record in store.with_token(_token(session, dated=True)):
        if any(session.date in (None, start.date) for start in decode(record).all(story.SessionStarted)):
            yield record
