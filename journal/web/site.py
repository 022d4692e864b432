"""The whole application: the pages' files, the routes, and the headers on every answer."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from events.errors import Invalid
from journal.engine.path import Failure
from journal.web.replies import Rejected

PAGES = Path(__file__).with_name("pages")
# Windows takes these from its registry, where .js may be plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


def site(api: list[Route], table: str) -> ASGIApp:
    """Returns the application. `table` tells a browser which of its stored keys belongs here."""
    files = [
        _file(f"/{each.name}", each.read_bytes(), each.suffix) for each in PAGES.iterdir() if each.suffix in _TYPES
    ]
    front = (PAGES / "index.html").read_bytes().replace(b"{table}", table.encode())
    routes = [*api, _file("/", front, ".html"), *(each for each in files if each.path != "/index.html")]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route, Exception: _failed})
    app.router.redirect_slashes = False

    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        await app(scope, receive, sending)

    return with_headers


def _file(path: str, content: bytes, suffix: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(content, media_type=_TYPES[suffix])

    return Route(path, endpoint)


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    hint = "The routes are POST /api/join, POST /api/line and GET /api/changes."
    return Rejected(error.status_code, Invalid("There is no such route.", hint)).response()


async def _failed(request: Request, error: Exception) -> Response:
    return Rejected(500, Failure(error)).response()
