"""A command line from the shell, and its exit status."""

import gc
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from events import limits
from events.errors import Refusal
from journal.assist.playing import answer
from journal.commands.catalog import CATALOG
from journal.commands.inputs import piped_text
from journal.commands.program import program
from journal.engine.call import Request
from journal.engine.path import Outcome, as_refusals, is_closed_pipe, read_line
from journal.replies.progress import Progress
from journal.replies.screen import Launch, Screen, said, set_encodings
from journal.syntax import values
from journal.syntax.command import Misuse
from journal.syntax.lexer import ArgumentLexer, require_unicode
from journal.syntax.line import Line
from journal.terminal.output import Output
from projections.table.seats import OWNER, Seat

_PIPE_CLOSED = 141


def run(arguments: Sequence[str]) -> int:
    """Carries out one command line, and returns its exit status."""
    set_encodings()
    try:
        refusal = _run(list(arguments) or ["--help"])
    except OSError as error:
        return _PIPE_CLOSED if is_closed_pipe(error) else 1
    return 0 if refusal is None else 2 if isinstance(refusal, Misuse) else 1


def _run(arguments: list[str]) -> Refusal | None:
    # A refusal may come before --json has been read.
    json = "--json" in arguments
    try:
        with as_refusals():
            request, outcome = _answer(arguments)
            json = request.json
            if isinstance(outcome.result, Launch):
                # Only these commands pay for importing a full-screen library or a server.
                from journal.terminal.programs import launch

                launch(request, outcome.result)
                return None
    except Refusal as refusal:
        outcome = Outcome(refusal)
    output = Output(json=json)
    refused = output.show(outcome)
    if refused and refused.fix and not json:
        Screen(sys.stderr).say(f"This would play: `{refused.fix}`")
    return refused


def _answer(arguments: list[str]) -> tuple[Request, Outcome]:
    try:
        given = program.make_context("fatelog", arguments[:]).params
    except click.ClickException as error:
        raise Misuse(error.format_message()[:500], "`help` lists the commands.") from None
    request = Request(given["file"], _seat(given["seat"]), "shell", json=given["json"], track=Progress().track)
    if given["version"]:
        from importlib.metadata import version

        return request, Outcome(said(f"fatelog {version('fatelog')}"))
    if given["help"]:
        from journal.commands.help import overview

        return request, Outcome(said(overview(CATALOG)))
    if not given["words"]:
        raise Misuse("A command is missing.", "`help` lists the commands.")
    line = _with_piped_words(read_line(ArgumentLexer(given["words"]), CATALOG), given["words"])
    json = request.json or line.has("--json") or (line.refusal is not None and "--json" in given["words"])
    interactive = not json and sys.stdin.isatty() and sys.stdout.isatty()
    path = request.path if (file := line.option("--file")) is None else Path(file).expanduser()
    request = replace(request, path=path, json=json, interactive=interactive)
    if line.command and line.command.name in ("run", "live", "watch", "replay", "serve", "discord"):
        gc.freeze()  # so that no collection has to walk what was imported
        gc.enable()
    return request, answer(request, line)


def _seat(name: str | None) -> Seat:
    if name is None:
        return OWNER
    require_unicode(name)
    return Seat.named(values.name(name, "A seat's name"))


def _with_piped_words(line: Line, arguments: Sequence[str]) -> Line:
    """Gives `tell -` its words from standard input. `--words -` and `tell -- -` are still a dash."""
    is_prose = line.command and line.command.style == "prose" and not line.refusal
    is_dash = (
        is_prose and line.story == "-" and not (line.has("--words") or "--" in arguments or arguments[0].endswith(":"))
    )
    return replace(line, story=piped_text(4 * limits.WORDS)) if is_dash else line
