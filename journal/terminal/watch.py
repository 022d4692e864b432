"""`watch`: the table and the latest moves, following the file."""

import asyncio
import time

from prompt_toolkit.key_binding import KeyBindings

from events.errors import StorageError
from journal.engine.call import Request
from journal.engine.follower import Follower
from journal.engine.path import Outcome
from journal.replies.answers import numbered
from journal.replies.replay import Stage
from journal.replies.table import table_reply
from journal.terminal import fullscreen
from journal.terminal.output import Output
from projections.table.seats import Seat

_SECONDS = 0.2
_LATEST = 30


def full_screen(request: Request, viewer: Seat) -> None:
    follower = Follower(request.path, viewer, latest=_LATEST)
    follower.look()
    trouble = ""

    async def follow() -> None:
        nonlocal trouble
        while True:
            await asyncio.sleep(_SECONDS)
            before, (changed, trouble) = trouble, _look(follower)
            if changed or trouble != before:
                screen.invalidate()

    screen = fullscreen.full_screen(
        lambda height: Stage(follower.table, list(map(numbered, follower.accounts)), height, follower.recent),
        lambda: f" {trouble or 'Following the journal'} · q leaves",
        KeyBindings(),
    )
    fullscreen.run(screen, follow)


def printed(request: Request, viewer: Seat) -> None:
    follower = Follower(request.path, viewer, latest=1)
    output, changed = Output(json=request.json), follower.look()
    while True:
        if changed:
            if refusal := output.show(Outcome(table_reply(follower.table, follower.recent))):
                raise refusal
            if not request.json:
                output.screen.rows(map(numbered, follower.accounts))
        time.sleep(_SECONDS)
        changed, _ = _look(follower)


def _look(follower: Follower) -> tuple[bool, str]:
    """Returns whether the journal changed, and any error's text. A busy or half-synced file is tried again later."""
    try:
        return follower.look(), ""
    except (StorageError, OSError) as error:
        return False, str(error)
