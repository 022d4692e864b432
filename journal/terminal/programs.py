"""Start a command that goes on running. Each imports its own libraries, which are slow to load."""

from dataclasses import replace

from journal.engine.call import Request
from journal.replies.screen import Launch


def launch(request: Request, wanted: Launch) -> None:
    if wanted.program == "serve":
        from journal.web import serve as web

        web.serve(request, **wanted.options)
    elif wanted.program != "live":
        from journal.terminal import screens

        screens.show(request, wanted)
    elif request.interactive:
        from journal.terminal.prompt import Prompt

        Prompt(replace(request, channel="prompt", **wanted.options)).run()
    else:
        from journal.terminal.piped import serve

        serve(replace(request, channel="pipe", **wanted.options))
