"""The routes by which a seat plays and follows the table. docs/access.md describes those that are for bots."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial

from pydantic import BaseModel, Field, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events.errors import Illegal, Invalid, OtherCampaign
from events.store.codec import ask_in
from journal.assist.completion import completions
from journal.assist.playing import answer
from journal.commands.catalog import CATALOG, line_of
from journal.engine import call
from journal.engine.path import Outcome, as_refusals, play
from journal.hosting.workers import in_thread
from journal.replies.screen import said
from journal.syntax.lexer import is_blank, is_quit
from journal.syntax.line import Line
from journal.web import lookups
from journal.web.callers import PLAYING, SEATS, Caller, Door
from journal.web.feed import Feed
from journal.web.moment import Moment
from journal.web.parts import answer_data
from journal.web.replies import Rejected, as_json, body
from journal.web.sent import Sent, as_rewording, line_from
from journal.web.staleness import require_as_seen
from projections.table.seats import SCREEN, Seat
from projections.table.topic import Json

POLL_SECONDS = 25
_MOST_COMPLETIONS = 12


class _Line(BaseModel):
    line: str
    id: str | None = Field(None, min_length=1)


class Api:
    def __init__(self, door: Door, feed: Feed) -> None:
        self._door, self._feed = door, feed
        # SQLite's own wait for its lock is no queue, and would let a busy seat starve the others.
        self._writing = asyncio.Lock()

    def routes(self) -> list[Route]:
        route = self._door.route
        return [
            route("POST", "line", self._line, *SEATS),
            route("GET", "changes", partial(self._poll, Moment.changes), *SEATS),
            route("POST", "move", self._move, *PLAYING),
            route("POST", "document", self._document, *PLAYING),
            route("GET", "now", partial(self._poll, Moment.for_page), *SEATS),
            route("POST", "complete", self._complete, *PLAYING),
            *(
                route("GET", each.__name__, partial(self._look, each), *PLAYING, is_large=True)
                for each in lookups.FOR_ANY_SEAT
            ),
            *(
                route("GET", each.__name__, partial(self._look, each), "gm", is_large=True)
                for each in lookups.FOR_THE_GM
            ),
        ]

    async def _line(self, request: Request, caller: Caller) -> Response:
        sent = await body(request, _Line, '{"line": "roll wren vs 3", "id": "any unique text"}')
        line = await in_thread(lambda: line_of(sent.line))

        def work() -> Json:
            return _played(caller, _typed(replace(self._door.request(caller, sent.id), json=True), line)).data()

        return await self._in_turn(request, caller, line, work)

    async def _move(self, request: Request, caller: Caller) -> Response:
        sent, state = await body(request, Sent, '{"command": "tell", "values": {"words": "Rain."}}'), caller.state
        if sent.run not in (None, self._feed.room.run):
            # It may be a late copy of a move that was refused, and a restart forgets those.
            raise Rejected(409, Illegal("The table has been restarted.", "The move is sent again."))
        line = await in_thread(lambda: line_from(sent))

        def work() -> Json:
            if refusal := dict(state.refused).get(sent.id or ""):
                return refusal
            own = {seq for page, seq in state.written if page == sent.page}
            guard = partial(require_as_seen, line=line, saw=sent.saw, viewer=caller.seat, own=own)
            uploaded = self._door.uploads.find(caller.key, sent.values.get("picture"))
            asking = replace(self._request(caller, sent), guard=guard, uploaded=uploaded)
            outcome = _played(caller, _chosen(asking, line) if sent.line is None else _typed(asking, line))
            data = answer_data(outcome, is_typed=sent.line is not None)
            if outcome.saved and outcome.seen:
                state.written.append((sent.page, outcome.seen.seq))
            elif sent.id and data.get("error", {}).get("kind") not in (None, "storage"):
                state.refused.append((sent.id, data))
            return data

        return await self._in_turn(request, caller, line, work)

    async def _document(self, request: Request, caller: Caller) -> Response:
        """Answers a view as `--json` does, for a page to save its text as a file."""
        sent = await body(request, Sent, '{"command": "recap", "values": {"format": "html"}}')
        line, asking = line_from(sent), self._request(caller, sent)
        return await self._in_turn(request, caller, line, lambda: _played(caller, play(asking, line)).data())

    def _request(self, caller: Caller, sent: Sent) -> call.Request:
        request = self._door.request(caller, sent.id)
        return replace(request, seat=SCREEN) if sent.is_for_table else request

    async def _in_turn(self, request: Request, caller: Caller, line: Line, work: Callable[[], Json]) -> Response:
        # A view, or a line that cannot be read, neither waits for the lock nor holds it.
        writes = not line.refusal and "script" in line.accepted().channels
        async with caller.state.turn if writes else caller.state.looking, self._writing if writes else nullcontext():
            self._door.caller(request)
            data = await in_thread(work)
        if writes:
            await self._feed.notice()
        return as_json(self._door.discreet(data))

    async def _poll(self, told: Callable[[Moment, Seat], bytes], request: Request, caller: Caller) -> Response:
        """Answers once there is news. Only a page, which says what it knows of the `room`, hears of changes there."""
        query, moment = request.query_params, await self._feed.look()
        last, room = moment.last, query.get("room")

        def is_known(now: Moment) -> bool:
            return now.last == last and query.get("after") == str(last.seq) and room in (None, str(now.room_changes))

        if is_known(moment) and "briefly" in query:
            # A browser has few connections, and a tab that is out of sight must not hold one.
            return as_json({"is_same": True})
        if is_known(moment):
            gone, until = asyncio.create_task(_hung_up(request)), time.monotonic() + POLL_SECONDS
            try:
                while is_known(moment) and not (self._feed.closed or gone.done()) and time.monotonic() < until:
                    moment = await self._feed.wait(until - time.monotonic(), gone)
                    self._door.caller(request)
            finally:
                gone.cancel()
        if caller.state.told != moment.last:
            # Keeping up with other people's moves is no flood.
            caller.state.told = moment.last
            caller.state.allowance.refund()
        return as_json(await in_thread(lambda: told(moment, caller.seat)))

    async def _complete(self, request: Request, caller: Caller) -> Response:
        typed = (await body(request, _Line, '{"line": "roll wr"}')).line
        table = (await self._feed.look()).table(caller.seat)
        found = await in_thread(lambda: completions(lambda: table, caller.seat, "pipe", typed, line_of))
        return as_json({"choices": [each._asdict() for each in found[:_MOST_COMPLETIONS]]})

    async def _look(self, lookup: lookups.Lookup, request: Request, caller: Caller) -> Response:
        try:
            query = lookups.Query.model_validate(dict(request.query_params))
        except ValidationError:
            raise Rejected(400, Invalid("That is too long, or not a number.", "Ask for less.")) from None

        def work() -> Json:
            with as_refusals(), closing(call.Call(self._door.request(caller), CATALOG)) as asking:
                return lookup(asking, query)

        async with caller.state.looking:
            return as_json(await in_thread(work))


def _typed(request: call.Request, line: Line) -> Outcome:
    """Answers a line, including `quit` and a blank one, which `live` deals with itself."""
    if is_quit(line.text):
        return Outcome(said("Every move is saved."))
    if is_blank(line.text):
        return Outcome(Invalid("That line is empty, or only a comment.", "`help` lists the commands."))
    return answer(request, line)


def _chosen(request: call.Request, line: Line) -> Outcome:
    if line.held and line.accepted().name == "amend":
        with closing(call.Call(request, CATALOG)) as looking:
            earlier = looking.timeline().move(int(line.arguments[0]))
        ask = ask_in(earlier and earlier.events)
        line = as_rewording(line, ask) if ask else line
    return play(request, line)


def _played(caller: Caller, outcome: Outcome) -> Outcome:
    if isinstance(outcome.result, OtherCampaign):
        raise outcome.result
    caller.state.seen = outcome.seen or caller.state.seen
    return outcome


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
