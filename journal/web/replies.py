"""Reading a request's body, turning away a flood, and answering in JSON."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from events import limits
from events.errors import Illegal, Invalid, Refusal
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


BURST = 400
PER_SECOND = 20
AT_ONCE = 100


class Allowance:
    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted = time.monotonic()
        self._open = 0

    @contextmanager
    def spending(self) -> Iterator[None]:
        now = time.monotonic()
        self._left, self._counted = min(BURST, self._left + (now - self._counted) * PER_SECOND), now
        if self._left < 1 or self._open >= AT_ONCE:
            raise Rejected(429, Illegal("That is too many requests from one seat.", "Wait a moment."))
        self._left -= 1
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    def refund(self) -> None:
        self._left += 1
