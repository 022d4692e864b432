"""Who is calling: the key on a request, its seat, and what the server remembers of it."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events.errors import Forbidden, OtherCampaign, Refusal, StorageError
from events.store.record import Record
from journal.engine import call
from journal.engine.path import Outcome
from journal.hosting.keys import Keys
from journal.web.floods import Allowance
from journal.web.replies import Rejected, as_json
from journal.web.uploads import Uploads
from projections.table.seats import Seat
from projections.table.topic import Json

SEATS = ("gm", "player", "screen")
PLAYING = ("gm", "player")
# The join key has no seat, and may only look at the names and take one.
_NEWCOMER = Seat("screen")


@dataclass
class ServerState:
    """What is remembered of one key while the server runs."""

    allowance: Allowance = field(default_factory=Allowance)
    # Its moves are played in turn, and its views two at a time, so a flood takes few threads.
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    looking: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    seen: Record | None = None
    told: Record | None = None  # the last record that a poll was told of
    joined_with: str | None = None
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock)
    written: deque[tuple[str, int]] = field(default_factory=lambda: deque(maxlen=200))  # each record, by its page
    # By the move's id. A copy of a refused move may arrive late, and must not be played then.
    refused: deque[tuple[str, Json]] = field(default_factory=lambda: deque(maxlen=200))


class Caller(NamedTuple):
    key: str
    seat: Seat
    state: ServerState

    @property
    def kind(self) -> str:
        return "join" if self.seat is _NEWCOMER else self.seat.kind


Handler = Callable[[Request, Caller], Awaitable[Response]]


class Door:
    def __init__(self, path: Path, keys: Keys) -> None:
        self.keys = keys
        self.states: defaultdict[str, ServerState] = defaultdict(ServerState)
        self.uploads = Uploads(keys.beside("uploads"))
        self._path = path

    def route(self, method: str, name: str, handle: Handler, *kinds: str, is_large: bool = False) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                caller = self.caller(request, kinds)
                with caller.state.allowance.spending():
                    return await handle(request, caller)
            except Rejected as rejected:
                return rejected.response()
            except OtherCampaign:
                hint = "Ask the GM to start `serve` again, and for your seat's new link."
                return Rejected(401, Forbidden("That key is for a campaign that is no longer here.", hint)).response()
            except Refusal as refusal:
                return as_json(
                    self.discreet(Outcome(refusal).data()), 503 if isinstance(refusal, StorageError) else 409
                )

        compression = [Middleware(GZipMiddleware, compresslevel=3)] if is_large else []
        return Route(f"/api/{name}", endpoint, methods=[method], middleware=compression)

    def caller(self, request: Request, kinds: tuple[str, ...] = SEATS) -> Caller:
        """Call it again after waiting, since the seat may have been freed meanwhile."""
        key = key_of(request)
        seat = _NEWCOMER if self.keys.is_join(key) else self.keys.seat(key)
        if seat is None or (caller := Caller(key, seat, self.states[key])).kind not in kinds:
            raise wrong_key()
        return caller

    def request(self, caller: Caller, id: str | None = None) -> call.Request:
        return call.Request(self._path, caller.seat, "pipe", id=id, seen=caller.state.seen, campaign=self.keys.campaign)

    def discreet(self, answer: Json) -> Json:
        """Returns the answer with the journal's folder left out of any storage error."""
        if answer.get("error", {}).get("kind") != "storage":
            return answer
        texts = ((key, text) for key, text in answer["error"].items() if isinstance(text, str))
        return answer | {"error": {key: text.replace(str(self._path), self._path.name) for key, text in texts}}


def key_of(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def wrong_key() -> Rejected:
    return Rejected(401, Forbidden("That key does not open this.", "Ask the GM for your seat's link."))
