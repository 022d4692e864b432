"""A command line from the shell, and its exit status."""

import gc
import sys
from collections.abc import Sequence
from dataclasses import replace

import click

from events import limits
from events.errors import Refusal
from journal.commands import inputs
from journal.commands.catalog import CATALOG
from journal.engine import path as door
from journal.engine.call import Request
from journal.engine.path import Outcome
from journal.replies.progress import Progress
from journal.replies.screen import Launch, Screen, said, set_encodings
from journal.syntax import values
from journal.syntax.command import program
from journal.syntax.lexer import Arguments, require_unicode
from journal.syntax.parser import Misuse, Parsed, misuse, parse
from journal.terminal.output import Output
from projections.game.seats import OWNER, Seat

_PIPE_CLOSED = 141


def run(arguments: Sequence[str]) -> int:
    """One command line, and its exit status."""
    set_encodings()
    try:
        refusal = _run(list(arguments) or ["help"])
    except OSError as error:
        return _PIPE_CLOSED if door.is_closed_pipe(error) else 1
    return 0 if refusal is None else 2 if isinstance(refusal, Misuse) else 1


def _run(arguments: list[str]) -> Refusal | None:
    # A refusal may come before --json has been read.
    json = "--json" in arguments
    try:
        with door.as_refusals():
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
        raise misuse(error) from None
    words = ["help"] if given["help"] else list(given["words"])
    request = Request(given["file"], _seat(given["seat"]), "shell", json=given["json"], track=Progress().track)
    if given["version"]:
        from importlib.metadata import version

        return request, Outcome(said(f"fatelog {version('fatelog')}"))
    if not words:
        raise Misuse("A command is missing.", "`help` lists the commands.")
    try:
        parsed = _with_piped_words(parse(Arguments(words), CATALOG), words)
    except Refusal as refusal:
        request = replace(request, json=request.json or "--json" in words)
        return request, door.refused(request, _as_line(words), refusal)
    json = request.json or bool(parsed.options.get("json"))
    interactive = not json and sys.stdin.isatty() and sys.stdout.isatty()
    request = replace(request, path=parsed.options.get("file") or request.path, json=json, interactive=interactive)
    if not parsed.command.is_move and parsed.command.name in ("run", "live", "watch", "replay", "serve"):
        gc.enable()
    return request, door.answer(request, parsed, _as_line(words))


def _seat(name: str | None) -> Seat:
    if name is None:
        return OWNER
    require_unicode(name)
    return Seat.named(values.name(name, "A seat's name"))


def _with_piped_words(parsed: Parsed, words: list[str]) -> Parsed:
    """`tell -` reads its words from standard input. `--words -` and `tell -- -` are still a dash."""
    literal = any(word == "--" or word.startswith("--words") for word in words)
    if parsed.command.style != "prose" or parsed.options.get("words") != "-" or literal or words[0].endswith(":"):
        return parsed
    return parsed._replace(options=parsed.options | {"words": inputs.piped_text(4 * limits.WORDS)})


def _as_line(words: list[str]) -> str:
    """With the quotes put back that the shell took away, up to the story's words."""
    words = [word for at, word in enumerate(words) if word != "--json" and "--file" not in (word[:6], words[at - 1])]
    story = next((at + 1 for at, word in enumerate(words) if word.endswith(":")), len(words))
    return " ".join(f'"{word}"' if " " in word and 0 < at < story else word for at, word in enumerate(words))
