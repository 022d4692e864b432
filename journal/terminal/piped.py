"""`live` with piped input: each line is answered before the next is read."""

from dataclasses import replace

from events.errors import Invalid
from journal.assist.playing import answer
from journal.commands import inputs
from journal.commands.catalog import line_of
from journal.engine.call import Request
from journal.engine.path import Outcome
from journal.replies.progress import Progress
from journal.replies.screen import said
from journal.syntax.lexer import is_blank, is_quit
from journal.terminal.output import Output


def serve(request: Request) -> None:
    output = Output(json=request.json)
    with inputs.piped() as source:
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
                output.show(outcome := answer(request, line_of(line)))
                request = replace(request, seen=outcome.seen, track=Progress().track)
