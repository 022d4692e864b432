"""Start a command that goes on running. Each imports its own libraries, which are slow to load."""

from dataclasses import replace

from events.errors import Invalid
from journal.assist.playing import answer
from journal.commands import inputs
from journal.commands.catalog import line_of
from journal.commands.extras import require_extra
from journal.engine.call import Request
from journal.engine.path import Outcome
from journal.replies.progress import Progress
from journal.replies.screen import Launch, said
from journal.syntax.lexer import is_blank, is_quit
from journal.terminal.output import Output


def launch(request: Request, wanted: Launch) -> None:
    if wanted.program == "serve":
        from journal.web import serve as web

        web.serve(request, **wanted.options)
    elif wanted.program == "discord":
        require_extra("discord", "discord", "The bot")
        from journal.discord import running

        running.run(request)
    elif wanted.program != "live":
        from journal.terminal import screens

        screens.show(request, wanted)
    elif request.interactive:
        from journal.terminal.prompt import Prompt

        Prompt(replace(request, channel="prompt", **wanted.options)).run()
    else:
        _in_pipe(replace(request, channel="pipe", **wanted.options))


def _in_pipe(request: Request) -> None:
    """Plays `live` with piped input, answering each line before it reads the next."""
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
