"""`live` with piped input: each line is answered before the next is read."""

from events.errors import Invalid
from journal.cli.app import App
from journal.cli.dispatch import answer
from journal.language import lines
from journal.language.splitter import is_blank, is_quit
from journal.views.screen import said


def serve(app: App) -> None:
    app.place = "pipe"
    with lines.piped() as source:
        while True:
            try:
                line = source.line()
            except Invalid as refusal:
                app.refuse(refusal)
                continue
            if line is None:
                return
            if is_quit(line):
                app.show(said("Every move is saved."))
                return
            if not is_blank(line):
                answer(app, line)
