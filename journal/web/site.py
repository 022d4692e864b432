"""The whole application: the pages' files, the routes, and the headers on every answer."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from events.errors import Invalid
from journal.engine.path import Failure
from journal.web.replies import Rejected

PAGES = Path(__file__).with_name("pages")
# Windows takes these from its registry, where .js may be plain text.
for _suffix, _type in {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _suffix)
_ADDRESSES = {"/": "table.html", "/gm": "table.html", "/screen": "screen.html"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
]


def site(api: list[Route], table: str, prefix: str) -> ASGIApp:
    """Returns the application. `table` tells a browser which of its stored keys belongs here.

    `prefix` is the path of --url, which a proxy may or may not have taken off.
    """
    fronts = (_front(path, name, table) for path, name in _ADDRESSES.items())
    routes = [*api, *fronts, Mount("/pages", GZipMiddleware(StaticFiles(directory=PAGES)))]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route, Exception: _failed})
    app.router.redirect_slashes = False

    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        if prefix not in ("", "/api", "/pages") and scope["path"].startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix)

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                # A page's files may be kept, as long as the browser asks whether they have changed.
                kept = "no-cache" if scope["path"].startswith("/pages/") else "no-store"
                MutableHeaders(scope=message).setdefault("cache-control", kept)
            await send(message)

        await app(scope, receive, sending)

    return with_headers


def _front(path: str, name: str, table: str) -> Route:
    page = (PAGES / name).read_bytes().replace(b"{table}", table.encode())

    async def endpoint(request: Request) -> Response:
        return Response(page, media_type="text/html")

    return Route(path, endpoint)


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    hint = "The routes are POST /api/join, POST /api/line and GET /api/changes."
    return Rejected(error.status_code, Invalid("There is no such route.", hint)).response()


async def _failed(request: Request, error: Exception) -> Response:
    return Rejected(500, Failure(error)).response()
