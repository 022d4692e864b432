"""The routes by which a picture is uploaded, is sent to a seat that may see it, and is put on the screen."""

import asyncio
from contextlib import closing

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events import limits
from events.errors import Illegal, Invalid
from events.store.pictures import Picture
from journal.commands.catalog import CATALOG
from journal.engine.call import Call
from journal.engine.path import as_refusals
from journal.hosting.workers import in_thread
from journal.web.callers import PLAYING, SEATS, Caller, Door
from journal.web.feed import Feed
from journal.web.replies import Rejected, as_json, body, content
from projections.reports.pictures import public_picture, shown_pictures

_UPLOADS_AT_ONCE = 4  # each is held in memory


class _Chosen(BaseModel):
    move: int | None = Field(ge=1, le=10**9)


class Pictures:
    def __init__(self, door: Door, feed: Feed) -> None:
        self._door, self._feed = door, feed
        self._receiving = asyncio.Semaphore(_UPLOADS_AT_ONCE)
        self._decoding = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            self._door.route("POST", "picture", self._upload, *PLAYING),
            self._door.route("GET", "picture/{id}", self._picture, *SEATS),
            self._door.route("POST", "screen", self._put_up, "gm"),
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

    async def _put_up(self, request: Request, caller: Caller) -> Response:
        """Puts up the picture of a move or, for null, takes down whatever is up."""
        number = (await body(request, _Chosen, '{"move": 12}')).move

        def work() -> None:
            with as_refusals(), closing(Call(self._door.request(caller), CATALOG)) as call:
                timeline = call.timeline()
                table = timeline.table()
                if number and not public_picture(timeline.standing(number), table):
                    raise Illegal("The table has not been shown that picture.", "Reveal it first.")
                self._feed.room.put_up(number, table)

        await in_thread(work)
        await self._feed.notice()
        return as_json({"move": number})
