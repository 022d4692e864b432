"""The views that keep the terminal: `watch` and `replay`."""

from contextlib import closing

from events.store.store import Store
from journal.engine.call import Request
from journal.replies.screen import Launch
from journal.terminal import watch
from journal.terminal.replay import Replay
from projections.timeline.sessions import stretch
from projections.timeline.timeline import Timeline


def show(request: Request, wanted: Launch) -> None:
    options = wanted.options
    if wanted.program == "watch":
        (watch.full_screen if request.interactive else watch.printed)(request, options["viewer"])
        return
    with closing(Store.open(request.path)) as store:
        Replay(stretch(Timeline(store, store.last().head), options["which"], options["viewer"]), options["delay"]).run()
