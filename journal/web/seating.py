"""The routes by which seats are taken, shown and freed."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import segno
from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events.errors import Illegal, Invalid
from events.store.store import Store
from events.text import spelling
from journal.hosting.admission import players_name, require_room
from journal.hosting.workers import in_thread
from journal.web.addresses import link
from journal.web.callers import SEATS, Caller, Door
from journal.web.feed import Feed
from journal.web.replies import Rejected, as_json, body
from projections.reports.whispers import has_whispers
from projections.table.seats import SCREEN, Seat
from projections.table.state import Table
from projections.table.topic import Json


class _Name(BaseModel):
    name: str
    id: str | None = Field(None, min_length=1)


class _Joining(_Name):
    asks: bool = False  # for the GM's yes, although the name is held
    waits: bool = False  # for the answer to an earlier request


class _Admission(_Name):
    is_refused: bool = False


@dataclass
class _Asking:
    name: str
    id: str | None
    is_admitted: bool = False


class Seating:
    def __init__(self, door: Door, feed: Feed, bases: list[str], path: Path) -> None:
        self._path = path
        self._door, self._keys, self._feed, self._bases = door, door.keys, feed, bases
        # The latest to ask for each name that needs the GM's yes, by its spelling.
        self._asking: dict[str, _Asking] = {}

    def routes(self) -> list[Route]:
        return [
            self._door.route("POST", "join", self._join, "join"),
            self._door.route("GET", "seat", self._seat, "join", *SEATS),
            self._door.route("GET", "links", self._links, "gm"),
            self._door.route("POST", "admit", self._admit, "gm"),
            self._door.route("POST", "free", self._free, "gm", "player"),
        ]

    async def _join(self, request: Request, caller: Caller) -> Response:
        sent = await body(request, _Joining, '{"name": "Jo"}')
        try:
            name = players_name(sent.name)
        except Invalid as refusal:
            raise Rejected(400, refusal) from None
        seat = Seat.named(name)
        has_whispers = await in_thread(lambda: self._has_whispers(seat))
        table, players, state = await self._table(), self._keys.kept.players, self._door.states
        if held := self._keys.held(name):
            if sent.id and state[players[held]].joined_with == sent.id:
                return as_json({"key": players[held]})
            if not (sent.id and (sent.asks or sent.waits)):
                taken = Illegal(f"{held} is already at the table.", "If that is you, the GM can let you back in.")
                raise Rejected(409, taken, may_ask=True)
            self._require_admission(held, sent)
            state[players[held]].joined_with = sent.id
            return as_json({"key": players[held]})
        if seat.is_called(table.gm) and not any(seat.is_called(pc.player) for pc in table.pcs):
            raise Rejected(409, Illegal(f"{table.gm} is the GM.", "The GM opens the gm link that `serve` printed."))
        try:
            require_room(self._keys)
        except Illegal as refusal:
            raise Rejected(429, refusal) from None
        if has_whispers:
            self._require_admission(name, sent)
        key = self._keys.add(name)
        state[key].joined_with = sent.id
        return as_json({"key": key})

    def _has_whispers(self, seat: Seat) -> bool:
        with closing(Store.open(self._path)) as store:
            return has_whispers(store, seat)

    def _require_admission(self, name: str, sent: _Joining) -> None:
        """The GM's yes is for the one who was asking when it was given, and is used once."""
        asking = self._asking.get(spelling(name))
        is_theirs = asking and asking.id == sent.id
        if asking and is_theirs and asking.is_admitted:
            del self._asking[spelling(name)]
            return
        if sent.waits and not is_theirs:
            raise Rejected(409, Illegal("The GM has not let you in.", "You can ask again."), may_ask=True)
        if not (asking and asking.is_admitted):
            self._asking[spelling(name)] = _Asking(name, sent.id)
            self._tell_the_gm()
        raise Rejected(409, Illegal(f"The name {name} needs the GM's yes.", "Their page is asking them."), waits=True)

    async def _admit(self, request: Request, caller: Caller) -> Response:
        sent = await body(request, _Admission, '{"name": "Jo"}')
        await self._table()
        if sent.is_refused:
            self._asking.pop(spelling(sent.name), None)
        if asking := self._asking.get(spelling(sent.name)):
            asking.is_admitted = True
        self._tell_the_gm()
        return as_json({"admitted": asking and asking.name})

    def _tell_the_gm(self) -> None:
        self._feed.room.set_asking([each.name for each in self._asking.values() if not each.is_admitted])

    async def _seat(self, request: Request, caller: Caller) -> Response:
        table = await self._table()
        played = {spelling(each.player): each.player for each in table.pcs if each.player}.values()
        free = [name for name in played if Seat.named(name).kind == "player" and not self._keys.held(name)]
        return as_json({"kind": caller.kind, "name": caller.seat.name, "title": table.title, "free": free})

    async def _links(self, request: Request, caller: Caller) -> Response:
        """Gives every link and, with `code`, the QR code of that one."""
        await self._table()
        # Of several addresses, the one that the GM came by is known to work.
        used = f"http://{request.headers.get('host')}"
        base, kept = used if used in self._bases else self._bases[0], self._keys.kept
        players = [{"name": name, "link": link(base, "player", key)} for name, key in kept.players.items()]
        links: Json = {"join": link(base, "join", kept.join), "screen": link(base, "screen", kept.screen)}
        if wanted := (links | {f"seat {each['name']}": each["link"] for each in players}).get(
            request.query_params.get("code", "")
        ):
            code = await in_thread(lambda: segno.make(wanted, micro=False).svg_data_uri(light="#fff", omitsize=True))
            return as_json({"link": wanted, "code": code})
        return as_json(links | {"players": players})

    async def _free(self, request: Request, caller: Caller) -> Response:
        name = (await body(request, _Name, '{"name": "Jo"}')).name
        await self._table()
        if not (caller.kind == "gm" or caller.seat.is_called(name)):
            raise Rejected(401, caller.seat.refusal("free another's seat", "the GM"))
        if held := self._keys.held(name):
            self._keys.free(held)
            self._feed.wake()
        return as_json({"freed": held})

    async def _table(self) -> Table:
        """It refuses if another campaign has taken this one's place, so every route here calls it."""
        return (await self._feed.look()).table(SCREEN)
