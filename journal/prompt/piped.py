"""`live` with piped input: each line is answered before the next is read."""

from dataclasses import replace

from events.errors import Invalid
from journal.call import Request
from journal.door import Outcome, play
from journal.language import lines
from journal.language.splitter import is_blank, is_quit
from journal.output import Output
from journal.views.progress import Progress
from journal.views.screen import said


def serve(request: Request) -> None:
    output = Output(json=request.json)
    with lines.piped() as source:
        while True:
            try:
                line = source.line()
            except Invalid as refusal:
                output.show(Outcome(refusal))
                continue
            if line is None:
                return
            if is_quit(line):
                output.show(Outcome(said("Every move is saved.")))
                return
            if not is_blank(line):
                output.show(outcome := play(request, line))
                request = replace(request, seen=outcome.seen, track=Progress().track)
