"""What answers at the table's address: the lobby until there is a journal, and then the table."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from starlette.types import Receive, Scope, Send

from events.errors import Refusal, StorageError
from events.store.files import require_vacant
from journal.hosting.keys import Kept, Keys
from journal.web.api import Api
from journal.web.callers import Door
from journal.web.feed import Feed
from journal.web.lobby import lobby
from journal.web.pictures import Pictures
from journal.web.room import Room
from journal.web.seating import Seating
from journal.web.site import site

_LOOK_SECONDS = 0.2


class Host:
    def __init__(self, path: Path, bases: list[str], *, new_links: bool) -> None:
        self.feed: Feed | None = None
        self._path, self._bases, self._prefix = path, bases, urlsplit(bases[0]).path
        if os.path.lexists(path):
            self._open(Keys(path, Kept() if new_links else None))
            return
        require_vacant(path)
        if not path.parent.is_dir():
            raise StorageError(f"There is no folder {path.parent}.", "Make it first, or name another file.")
        self.kept = Kept()
        self._site = site(lobby(path, self.kept), "", self._prefix)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.feed is None and self._path.exists():
            # The links that were printed go on working, whether the page or the shell made the journal.
            with suppress(Refusal):
                self._open(Keys(self._path, self.kept))
        await self._site(scope, receive, send)

    async def watch(self) -> None:
        """Looks for news until cancelled, to catch moves made from the shell or `live`."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if self.feed:
                await self.feed.notice()

    def _open(self, keys: Keys) -> None:
        door, feed = Door(self._path, keys), Feed(self._path, keys.campaign, Room(keys.beside("screen.json")))
        routes = [
            *Api(door, feed).routes(),
            *Seating(door, feed, self._bases, self._path).routes(),
            *Pictures(door, feed).routes(),
        ]
        self.kept, self.feed, self._site = keys.kept, feed, site(routes, keys.table, self._prefix)
