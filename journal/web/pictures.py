"""The routes by which a picture is uploaded, and by which a seat gets one that it may see."""

import asyncio
from contextlib import closing

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events import limits
from events.errors import Illegal, Invalid
from events.store.pictures import Picture
from journal.commands.catalog import CATALOG
from journal.engine.call import Call
from journal.engine.path import as_refusals
from journal.web.callers import PLAYING, SEATS, Caller, Door
from journal.web.feed import Feed
from journal.web.replies import Rejected, as_json, content
from journal.web.workers import in_thread
from projections.reports.pictures import shown_pictures

_UPLOADS_AT_ONCE = 4  # each is held in memory


class Pictures:
    def __init__(self, door: Door, feed: Feed) -> None:
        self._door, self._feed = door, feed
        self._receiving = asyncio.Semaphore(_UPLOADS_AT_ONCE)
        self._decoding = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            self._door.route("POST", "picture", self._upload, *PLAYING),
            self._door.route("GET", "picture/{id}", self._picture, *SEATS),
        ]

    async def _upload(self, request: Request, caller: Caller) -> Response:
        """Keeps the picture for this key's next moves to name. Nothing is in the journal until one does."""
        from journal.engine.photos import picture_from

        state = caller.state
        async with state.uploading, self._receiving:
            image = await content(
                request, limits.PHOTO_BYTES, Invalid("A picture's file is at most 40 MB.", "Choose a smaller one.")
            )
            try:
                async with self._decoding:
                    picture = await in_thread(lambda: picture_from(image))
            except Invalid as refusal:
                raise Rejected(400, refusal) from None
            await in_thread(lambda: self._keep(caller.key, picture))
        return as_json({"picture": picture.id})

    def _keep(self, key: str, picture: Picture) -> None:
        with as_refusals():
            self._door.uploads.keep(key, picture)

    async def _picture(self, request: Request, caller: Caller) -> Response:
        id, viewer, moment = request.path_params["id"], caller.seat, await self._feed.look()

        def find() -> Picture | None:
            with as_refusals(), closing(Call(self._door.request(caller), CATALOG)) as call:
                timeline = call.timeline()
                pictures = timeline.store.pictures
                is_shown = pictures.has(id) and (moment.shows(id, viewer) or id in shown_pictures(timeline, viewer, id))
                return pictures.get(id) if is_shown else None

        if (picture := await in_thread(find)) is None:
            raise Rejected(404, Illegal("There is no such picture."))
        # The GM's may be secret, so the browser must not keep them.
        kept = "no-store" if viewer.is_gm else "private, max-age=86400, immutable"
        return Response(
            picture.data, headers={"Cache-Control": kept, "Vary": "Authorization"}, media_type=f"image/{picture.kind}"
        )
