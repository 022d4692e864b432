"""Reading a request's body, and answering in JSON."""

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


class Rejected(Exception):
    """A request that never reaches the journal."""

    def __init__(self, status: int, refusal: Refusal) -> None:
        self.status = status
        self.refusal = refusal

    def response(self) -> Response:
        return as_json(Outcome(self.refusal).data(), self.status)


def as_json(data: object, status: int = 200) -> Response:
    content = data if isinstance(data, bytes) else json_line(data)
    return Response(content, status, _HEADERS.get(status), "application/json")


async def body(request: Request, shape: type[Body], example: str) -> Body:
    kept, size = [], 0
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) <= limits.LINE_BYTES:
                kept.append(chunk)
            elif size > _MOST_DRAINED:
                break
        if size > limits.LINE_BYTES:
            raise Rejected(413, Invalid("A request is at most 1 MB.", "Send less."))
        return shape.model_validate_json(b"".join(kept))
    except (ValidationError, ClientDisconnect):
        raise Rejected(400, Invalid("The request's body cannot be read.", f"Send JSON like {example}.")) from None
