"""One line's use of a journal: who is asking, and the file for as long as the answer takes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, Protocol, TypeVar

from events.store.files import require_vacant
from events.store.pictures import Picture
from events.store.record import Record, checksum
from events.store.store import Store
from events.text import spelling
from journal.engine.attachments import Attachments
from journal.engine.campaign import Campaign, Stamp
from journal.moves.chance import Chance
from journal.replies.answers import Answer, reply
from journal.replies.screen import Reply, said
from journal.syntax.command import Catalog, Channel
from projections.reports.past import Past
from projections.table.seats import GM_SEAT, OWNER, SCREEN, Seat
from projections.timeline.sessions import Stretch, Which, stretch
from projections.timeline.timeline import Timeline

Item = TypeVar("Item")
REPLACED = "The journal was replaced by an older or a different copy, so moves seen here earlier may be missing."


class Progress(Protocol):
    def __call__(
        self, items: Iterable[Item], total: int, weight: Callable[[Item], int] | None = None
    ) -> Iterable[Item]: ...


def _unwatched(items: Iterable[Item], total: int, weight: Callable[[Item], int] | None = None) -> Iterable[Item]:
    return items


@dataclass(frozen=True)
class Request:
    """All that the engine is told besides the line."""

    path: Path
    seat: Seat = OWNER
    channel: Channel = "pipe"
    gm: bool = False  # `live --gm`
    json: bool = False  # how the caller will show the answer
    # Whether the caller has a terminal to hand over to a full-screen program.
    interactive: bool = False
    # A line that wrote is not played again if this seat sends it with the same `id`.
    id: str | None = None
    # The last record that the caller knows of, so that it can be told when the file has gone back in time.
    seen: Record | None = None
    track: Progress = _unwatched
    campaign: str | None = None  # if given, no other campaign at that path is opened
    uploaded: tuple[Picture, ...] = ()  # that the line may name by their ids
    coaches_rolls: bool = True  # so a roll's reply says what could follow it
    is_by_post: bool = False  # so a day between two moves is no sign of a forgotten `session`
    # Called under the write lock, to refuse a line whose sender had not seen some change.
    guard: Callable[[Campaign], None] | None = None

    @property
    def token(self) -> str | None:
        """What marks the records that it writes."""
        return None if self.id is None else checksum(ascii((spelling(self.seat.name or ""), self.id)))

    @property
    def viewer(self) -> Seat:
        """The seat whose share of the story is shown. The table may be reading over the owner's shoulder."""
        return GM_SEAT if self.gm else SCREEN if self.seat.kind == "owner" else self.seat

    def past(self, today: Timeline, gm: bool = False) -> Past:
        """Returns what this seat may see of moves that no longer stand. `gm` is the command's own --gm."""
        seat = self.seat
        return Past(today, GM_SEAT if gm else self.viewer, None if seat.keeps_secrets else seat.is_called)


class AlreadyPlayed(Exception):
    def __init__(self, record: Record) -> None:
        self.record = record


class Call:
    def __init__(self, request: Request, catalog: Catalog) -> None:
        self.request = request
        self.catalog = catalog
        self.notices: list[str] = []
        self.attachments = Attachments(request.uploaded)
        self.seen = request.seen
        self.saved = False
        self.warning = ""
        self._open = ExitStack()
        self._script: ExitStack | None = None
        self._keep = True
        self._campaign: Campaign | None = None

    def close(self) -> None:
        self._open.close()

    @property
    def seat(self) -> Seat:
        return self.request.seat

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.seat.name, self.request.token)

    def viewer(self, gm: bool = False) -> Seat:
        """Returns how much the reply may show. `gm` is the command's own --gm."""
        return GM_SEAT if gm else self.request.viewer

    def store(self, *, salvage: bool = False) -> Store:
        path = self.request.path
        store = Store.salvage(path) if salvage else Store.open(path, self.request.campaign)
        if store.set_aside:
            self.notices.append(
                f"A crash left a file that does not fit the journal as it is now. "
                f"It is kept as {store.set_aside.name}, which you can delete once `verify` passes."
            )
        return self.keep(store)

    def keep(self, store: Store) -> Store:
        """Returns the store, which stays open for as long as the answer takes."""
        return self._open.enter_context(closing(store))

    def timeline(self) -> Timeline:
        store = self.store()
        last = store.last()
        self._saw(store, last)
        return Timeline(store, last.head, self.request.track)

    def stretch(self, which: Which, gm: bool) -> Stretch:
        return stretch(self.timeline(), which, self.viewer(gm))

    def records(self, store: Store) -> Iterable[Record]:
        return self.request.track(store.records(), store.size())

    def streamed(self, items: Iterable[Item]) -> Iterator[Item]:
        """Returns the items for a reply that is read as it is written out. The file stays open until the last."""
        opened = self._open.pop_all()

        def stream() -> Iterator[Any]:
            with opened:
                yield None
                yield from items

        started = stream()
        # Once started, it closes the file even if nobody reads it.
        next(started)
        return started

    def answer(self, build: Callable[[], Answer]) -> Reply:
        """Builds the reply, except in a script, which shows none."""
        return said("") if self.request.channel == "script" else reply(build())

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Campaign]:
        """Opens a transaction or, in a script, continues the one that the script's first line began."""
        if self._script is None:
            with self._transaction(create=create) as campaign:
                yield campaign
            return
        if self._campaign is None:
            self._campaign = self._script.enter_context(self._transaction(create=create))
        yield self._campaign

    @contextmanager
    def script(self, *, keep: bool = True) -> Iterator[None]:
        """Saves all the moves made inside, or none. Without `keep`, it saves none in any case."""
        request, self.request, self._keep = self.request, replace(self.request, channel="script"), keep
        try:
            with ExitStack() as self._script:
                yield
        finally:
            self.request, self._keep, self._script, self._campaign = request, True, None, None

    @contextmanager
    def _transaction(self, *, create: bool) -> Iterator[Campaign]:
        path = self.request.path
        if create:
            require_vacant(path)
        store = self.keep(Store.draft(path)) if create else self.store()
        with store.writing(keep=self._keep):
            campaign = Campaign(store, Chance(Random()), self.attachments, self.request.track, fresh=create)
            if (token := self.stamp.token) and (earlier := store.with_token(token)):
                raise AlreadyPlayed(earlier[0])
            if not create:
                self._saw(store, campaign.last)
            if self.request.guard:
                self.request.guard(campaign)
            yield campaign
            if self._keep:
                campaign.finish()
        if self._keep:
            if create:
                store.copy_to(path)
            self.seen, self.saved, self.warning = campaign.last, campaign.last is not campaign.first, store.warning

    def _saw(self, store: Store, last: Record) -> None:
        if self.seen and self.seen != last and not store.holds(self.seen):
            self.notices.append(REPLACED)
        self.seen = last
