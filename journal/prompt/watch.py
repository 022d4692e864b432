"""`watch`: the table and the latest moves, following the file."""

import asyncio
import time

from prompt_toolkit.key_binding import KeyBindings

from events.errors import StorageError
from journal.cli.app import App
from journal.prompt import fullscreen
from journal.prompt.follower import Follower
from journal.views.replay import Stage
from journal.views.replies import numbered
from journal.views.table import table_reply

_SECONDS = 0.2
_LATEST = 30


def full_screen(app: App, *, gm: bool) -> None:
    follower = Follower(app.path, gm=gm, latest=_LATEST)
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
        lambda height: Stage(follower.table, list(map(numbered, follower.entries)), height),
        lambda: f" {trouble or 'Following the journal'} · q leaves",
        KeyBindings(),
    )
    fullscreen.run(screen, follow)


def printed(app: App, *, gm: bool) -> None:
    follower = Follower(app.path, gm=gm, latest=1)
    changed = follower.look()
    while True:
        if changed:
            app.show(table_reply(follower.table))
            if not app.json:
                app.screen.lines(map(numbered, follower.entries))
        time.sleep(_SECONDS)
        changed, _ = _look(follower)


def _look(follower: Follower) -> tuple[bool, str]:
    """A file that is busy, or is being replaced by a sync, comes back."""
    try:
        return follower.look(), ""
    except (StorageError, OSError) as error:
        return False, str(error)
