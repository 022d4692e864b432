"""The routes of a table whose journal does not exist yet. Only the GM's key can create it."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events.errors import StorageError
from journal.engine import call
from journal.engine.path import play
from journal.hosting.keys import Kept
from journal.hosting.workers import in_thread
from journal.web.callers import key_of, wrong_key
from journal.web.parts import answer_data
from journal.web.replies import Rejected, as_json, body
from journal.web.sent import Sent, line_from


def lobby(path: Path, kept: Kept) -> list[Route]:
    async def answer(request: Request) -> Response:
        kind, wanted = kept.kind_of(key_of(request)), (request.method, request.path_params["route"])
        if kind is None or (wanted == ("POST", "begin") and kind != "gm"):
            raise wrong_key()
        if wanted == ("GET", "seat"):
            return as_json({"kind": kind, "is_unbegun": True} | ({"file": str(path.resolve())} if kind == "gm" else {}))
        if wanted != ("POST", "begin"):
            raise Rejected(503, StorageError("The campaign has not begun.", "The GM begins it on their page."))
        sent = await body(request, Sent, '{"values": {"title": "The Salt Road"}}')
        line = line_from(Sent(id=None, command="new", values=sent.values, move=None, is_meant=True))
        return as_json(await in_thread(lambda: answer_data(play(call.Request(path), line), is_typed=False)))

    async def endpoint(request: Request) -> Response:
        try:
            return await answer(request)
        except Rejected as rejected:
            return rejected.response()

    return [Route("/api/{route:path}", endpoint, methods=["GET", "POST"])]
