"""Reading a request's body, and answering in JSON."""

import asyncio
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from events import limits
from events.errors import Invalid, Refusal
from events.text import json_line
from journal.engine.path import Outcome

Body = TypeVar("Body", bound=BaseModel)
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
# A caller that is still sending would get a reset in place of its refusal, so this much is read and dropped.
_MOST_DRAINED = 16 * limits.LINE_BYTES
_PATIENCE = 60  # seconds between two parts of a body


class Rejected(Exception):
    """A request that never reaches the journal."""

    def __init__(self, status: int, refusal: Refusal, **more: bool) -> None:
        """`more` tells a page what it can do next."""
        self.more = more
        self.status = status
        self.refusal = refusal

    def response(self) -> Response:
        return as_json(Outcome(self.refusal).data() | self.more, self.status)


def as_json(data: object, status: int = 200) -> Response:
    content = data if isinstance(data, bytes) else json_line(data)
    return Response(content, status, _HEADERS.get(status), "application/json")


async def content(request: Request, most: int, too_large: Invalid) -> bytes:
    kept, size, chunks = [], 0, aiter(request.stream())
    try:
        while size <= most + _MOST_DRAINED and (chunk := await asyncio.wait_for(anext(chunks), _PATIENCE)):
            kept += [chunk] if (size := size + len(chunk)) <= most else []
    except (ClientDisconnect, TimeoutError):
        raise Rejected(408, Invalid("The request stopped half way.", "Send it again.")) from None
    if size > most:
        raise Rejected(413, too_large)
    return b"".join(kept)


async def body(request: Request, shape: type[Body], example: str) -> Body:
    try:
        return shape.model_validate_json(
            await content(request, limits.LINE_BYTES, Invalid("A request is at most 1 MB.", "Send less."))
        )
    except ValidationError:
        raise Rejected(400, Invalid("The request's body cannot be read.", f"Send JSON like {example}.")) from None
