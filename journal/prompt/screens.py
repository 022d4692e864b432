"""The views that keep the terminal: `watch` and `replay`."""

from contextlib import closing

from events.store import Store
from journal.call import Request
from journal.prompt import watch
from journal.prompt.replay import Replay
from journal.views.screen import Launch
from projections.sessions import stretch
from projections.timeline import Timeline


def show(request: Request, wanted: Launch) -> None:
    options = wanted.options
    if wanted.program == "watch":
        (watch.full_screen if request.interactive else watch.printed)(request, options["viewer"])
        return
    with closing(Store.open(request.path)) as store:
        Replay(stretch(Timeline(store, store.last().head), options["which"], options["viewer"]), options["delay"]).run()
