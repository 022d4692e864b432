"""Brings in files of notes, and refuses one that is already a session."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from events.errors import Illegal
from events.store.codec import decode
from events.store.record import Record, checksum
from events.store.store import Store
from events.types.story import SessionStarted
from journal.commands.notes.reading import Notes
from journal.engine.campaign import Campaign, Stamp


class File(NamedTuple):
    name: str
    notes: Notes
    fingerprint: str

    @classmethod
    def of(cls, name: str, lines: Sequence[str], notes: Notes) -> "File":
        """Returns the file with a fingerprint of its lines. Empty files are all alike, so their paths count too."""
        content = "\n".join(map(str.rstrip, lines)).strip()
        path = Path(name).resolve().as_posix() if notes.is_empty else None
        return cls(name, notes, checksum(ascii((content, path))))

    def token(self, *, dated: bool) -> str:
        """Returns the token for the file's `session` record. `dated` says that the file gave its own date."""
        return checksum(f"notes|{self.fingerprint}|{dated}")


def bring_in(campaign: Campaign, files: Sequence[File], stamp: Stamp) -> int:
    """Makes a session of each file, in order. Returns how many notes for the GM they hold."""
    brought: dict[int, str] = {}
    secrets = 0
    for file in files:
        _require_new(campaign, file, brought)
        asks = file.notes.asks(campaign.table)
        # The other records keep the request's own token, so a request sent twice is still played once.
        start = campaign.make(next(asks), stamp._replace(token=file.token(dated=file.notes.date is not None)))
        brought[start.number] = file.name
        for ask in asks:
            campaign.make(ask, stamp)
            secrets += ask.is_hidden
    return secrets


def _require_new(campaign: Campaign, file: File, brought: dict[int, str]) -> None:
    """Refuses the file if its session stands. `brought` names this command's earlier files by their first moves."""
    for record in _earlier(campaign.store, file):
        move = campaign.timeline.move(record.head)
        if move is None or not isinstance(session := move.events[0], SessionStarted):
            continue
        if move.number in brought:
            raise Illegal(
                f"{file.name} holds the same notes as {brought[move.number]}, which would be session {session.number}.",
                "Nothing was brought in. Name only one of them.",
            )
        title = f", “{session.title}”" if session.title else ""
        raise Illegal(
            f"{file.name} is already session {session.number}{title}, from move {move.number}.",
            f"Nothing was brought in. Leave it out, or first type `restore {record.parent}`, "
            "which takes back that session and every move since.",
        )


def _earlier(store: Store, file: File) -> Iterator[Record]:
    """Yields each `session` record made from the same content, unless both files gave dates and these differ."""
    yield from store.with_token(file.token(dated=False))
    for record in store.with_token(file.token(dated=True)):
        if any(file.notes.date in (None, session.date) for session in decode(record).all(SessionStarted)):
            yield record
