"""The journal as it stands, whoever wrote to it last, and the polls that wait for it to change."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path

from events.errors import Refusal
from events.store.store import Store
from journal.engine.path import as_refusals
from journal.hosting.workers import in_thread
from journal.web.moment import Moment
from journal.web.room import Room


class Feed:
    def __init__(self, path: Path, campaign: str, room: Room) -> None:
        self.room = room
        self.closed = False
        self._path = path
        self._campaign = campaign
        self._moment: Moment | None = None
        self._waiting: set[asyncio.Future[None]] = set()
        self._looking = asyncio.Lock()
        self._looks = 0

    async def look(self) -> Moment:
        """Returns the journal as of this call or later. Callers who queue together share one reading."""
        asked = self._looks
        async with self._looking:
            if self._moment is None or self._looks < asked + 2:
                moment = await in_thread(self._read)
                self._looks += 1
                if moment is not self._moment:
                    self._moment = moment
                    self.wake()
            return self._moment

    async def notice(self) -> None:
        """Wakes the polls if there is news. A busy or half-synced file is left for the next look."""
        if self._waiting:
            with suppress(Refusal):
                await self.look()

    async def wait(self, seconds: float, gone: asyncio.Future[None]) -> Moment:
        """Waits for the next `wake`, for `gone` or for that many seconds, and returns the latest moment."""
        woken = asyncio.get_running_loop().create_future()
        self._waiting.add(woken)
        try:
            await asyncio.wait([woken, gone], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._waiting.discard(woken)
        assert self._moment
        return self._moment

    def wake(self) -> None:
        while self._waiting:
            self._waiting.pop().set_result(None)

    def close(self) -> None:
        self.closed = True
        self.wake()

    def _read(self) -> Moment:
        with as_refusals(), closing(Store.open(self._path, self._campaign)) as store:
            last = store.last()
            is_same = self._moment and (self._moment.last, self._moment.room_changes) == (last, self.room.changes)
            return self._moment if self._moment and is_same else Moment(store, last, self.room)
