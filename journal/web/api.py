"""The routes under /api/. docs/web.md describes them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import segno
from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events.errors import Forbidden, Illegal, Invalid, OtherCampaign, Refusal
from events.store.record import Record
from events.text import spelling
from journal.assist.playing import answer
from journal.commands.catalog import line_of
from journal.engine import call
from journal.engine.path import Outcome
from journal.replies.screen import said
from journal.syntax import values
from journal.syntax.lexer import is_blank, is_quit
from journal.syntax.line import Line
from journal.web.addresses import link
from journal.web.feed import Feed
from journal.web.floods import Allowance
from journal.web.keys import Keys
from journal.web.replies import Rejected, as_json, body
from journal.web.workers import in_thread
from projections.game.seats import Seat
from projections.reports.data import Json

MOST_PLAYERS = 50
POLL_SECONDS = 25
_SEATS = ("gm", "player", "screen")


class _Name(BaseModel):
    name: str
    id: str | None = Field(None, min_length=1)


class _Line(BaseModel):
    line: str
    id: str | None = Field(None, min_length=1)
    exact: bool = False  # braces and backslashes are syntax, as in an edit file


@dataclass
class _Habits:
    """What is remembered of one key while the server runs."""

    allowance: Allowance = field(default_factory=Allowance)
    # Its lines are played in turn, so a flood takes one thread.
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    seen: Record | None = None
    told: Record | None = None  # the last record that a poll was told of
    joined_with: str | None = None


class _Caller(NamedTuple):
    key: str
    seat: Seat
    habits: _Habits


# The join key has no seat, and may only look at the names and take one.
_NEWCOMER = Seat("screen")


class Api:
    def __init__(self, path: Path, keys: Keys, feed: Feed, bases: list[str]) -> None:
        self._path = path
        self._keys = keys
        self._feed = feed
        self._bases = bases
        self._habits: defaultdict[str, _Habits] = defaultdict(_Habits)
        # SQLite's own wait for its lock is no queue, and would let a busy seat starve the others.
        self._writing = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            self._route("POST", "join", self._join, "join"),
            self._route("POST", "line", self._line, *_SEATS),
            self._route("GET", "changes", self._changes, *_SEATS),
            self._route("GET", "seat", self._seat, "join", *_SEATS),
            self._route("GET", "links", self._links, "gm"),
            self._route("POST", "free", self._free, "gm"),
        ]

    def _route(
        self, method: str, name: str, handle: Callable[[Request, _Caller], Awaitable[Response]], *kinds: str
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                caller = self._caller(request, kinds)
                with caller.habits.allowance.spending():
                    return await handle(request, caller)
            except Rejected as rejected:
                return rejected.response()
            except OtherCampaign:
                hint = "Ask the GM to start `serve` again, and for your seat's new link."
                return Rejected(401, Forbidden("That key is for a campaign that is no longer here.", hint)).response()
            except Refusal as refusal:
                return as_json(self._discreet(Outcome(refusal).data()), 503)

        return Route(f"/api/{name}", endpoint, methods=[method])

    def _caller(self, request: Request, kinds: tuple[str, ...]) -> _Caller:
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        seat = _NEWCOMER if self._keys.is_join(key) else self._keys.seat(key)
        if seat is None or _kind(seat) not in kinds:
            raise Rejected(401, Forbidden("That key does not open this.", "Ask the GM for your seat's link."))
        return _Caller(key, seat, self._habits[key])

    async def _join(self, request: Request, caller: _Caller) -> Response:
        sent = await body(request, _Name, '{"name": "Jo"}')
        try:
            name = values.name(sent.name)
        except Invalid as refusal:
            raise Rejected(400, Invalid(refusal.problem, "Type the name that the table calls you.")) from None
        if Seat.named(name).kind != "player":
            raise Rejected(400, Invalid(f"“{name}” is not a player's name.", "Choose another."))
        await self._require_campaign()
        players = self._keys.kept.players
        if held := self._keys.held(name):
            if sent.id and self._habits[players[held]].joined_with == sent.id:
                return as_json({"key": players[held]})
            hint = "If that is you, ask the GM to show your seat's link, or to free the seat."
            raise Rejected(409, Illegal(f"{held} is already at the table.", hint))
        if len(players) >= MOST_PLAYERS:
            raise Rejected(429, Illegal(f"The table seats {MOST_PLAYERS} players.", "Ask the GM to free a seat."))
        key = self._keys.add(name)
        self._habits[key].joined_with = sent.id
        return as_json({"key": key})

    async def _line(self, request: Request, caller: _Caller) -> Response:
        sent, habits = await body(request, _Line, '{"line": "roll wren vs 3", "id": "any unique text"}'), caller.habits
        line = await in_thread(lambda: line_of(sent.line, exact=sent.exact))
        # A view, or a line that cannot be read, neither waits for the lock nor holds it.
        writes = not line.refusal and "script" in line.accepted().channels

        def play() -> Json:
            asking = call.Request(
                self._path, caller.seat, "pipe", json=True, id=sent.id, seen=habits.seen, campaign=self._keys.campaign
            )
            outcome = _play(asking, line)
            if isinstance(outcome.result, OtherCampaign):
                raise outcome.result
            habits.seen = outcome.seen or habits.seen
            return outcome.data()

        async with habits.turn, self._writing if writes else nullcontext():
            # The seat may have been freed while the line waited.
            self._caller(request, _SEATS)
            data = await in_thread(play)
        if writes:
            await self._feed.notice()
        return as_json(self._discreet(data))

    async def _changes(self, request: Request, caller: _Caller) -> Response:
        moment = first = await self._feed.look()
        if request.query_params.get("after") == str(first.last.seq):
            gone, until = asyncio.create_task(_hung_up(request)), time.monotonic() + POLL_SECONDS
            try:
                while moment is first and not (self._feed.closed or gone.done()) and time.monotonic() < until:
                    moment = await self._feed.wait(until - time.monotonic(), gone)
                    self._caller(request, _SEATS)
            finally:
                gone.cancel()
        if caller.habits.told != moment.last:
            # Keeping up with other people's moves is no flood.
            caller.habits.told = moment.last
            caller.habits.allowance.refund()
        return as_json(await in_thread(lambda: moment.answer(caller.seat)))

    async def _seat(self, request: Request, caller: _Caller) -> Response:
        table = (await self._feed.look()).public
        played = {spelling(each.player): each.player for each in table.pcs if each.player}.values()
        free = [name for name in played if Seat.named(name).kind == "player" and not self._keys.held(name)]
        return as_json({"kind": _kind(caller.seat), "name": caller.seat.name, "title": table.title, "free": free})

    async def _links(self, request: Request, caller: _Caller) -> Response:
        await self._require_campaign()
        # Of several addresses, the one that the GM came by is known to work.
        used = f"http://{request.headers.get('host')}"
        base, kept = used if used in self._bases else self._bases[0], self._keys.kept

        def shown(key: str) -> Json:
            code = segno.make(link(base, key), micro=False)
            return {"link": link(base, key), "code": code.svg_data_uri(light="#fff", omitsize=True)}

        def links() -> Json:
            players = [{"name": name, **shown(key)} for name, key in kept.players.items()]
            return {"join": shown(kept.join), "screen": shown(kept.screen), "players": players}

        return as_json(await in_thread(links))

    async def _free(self, request: Request, caller: _Caller) -> Response:
        name = (await body(request, _Name, '{"name": "Jo"}')).name
        await self._require_campaign()
        if held := self._keys.held(name):
            self._keys.free(held)
            self._feed.wake()
        return as_json({"freed": held})

    async def _require_campaign(self) -> None:
        """Refuses if another campaign has taken this one's place. For the routes that read only the keys."""
        await self._feed.look()

    def _discreet(self, answer: Json) -> Json:
        """Returns the answer with the journal's folder left out of any storage error."""
        if answer.get("error", {}).get("kind") != "storage":
            return answer
        path = self._path
        return answer | {"error": {key: text.replace(str(path), path.name) for key, text in answer["error"].items()}}


def _kind(seat: Seat) -> str:
    return "join" if seat is _NEWCOMER else seat.kind


def _play(request: call.Request, line: Line) -> Outcome:
    """Answers a line, including `quit` and a blank one, which `live` deals with itself."""
    if is_quit(line.text):
        return Outcome(said("Every move is saved."))
    if is_blank(line.text):
        return Outcome(Invalid("That line is empty, or only a comment.", "`help` lists the commands."))
    return answer(request, line)


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
