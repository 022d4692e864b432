"""Tab in bash, zsh and fish. click speaks each shell's protocol, and the choices are those of the prompt."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import click
from click.shell_completion import CompletionItem, get_completion_class

from events.errors import Refusal
from events.text import printable
from journal.assist import completion
from journal.commands.catalog import CATALOG
from journal.commands.program import program
from journal.engine.call import Request
from journal.engine.follower import Follower
from journal.engine.path import read_line
from journal.syntax.lexer import ArgumentLexer
from journal.syntax.line import Line
from projections.table.seats import OWNER, Seat
from projections.table.state import Table

_WITH_VALUES = ("--file", "--as")


def complete(instruction: str) -> int:
    shell, _, action = instruction.partition("_")
    kind = get_completion_class(shell)
    if kind is None:
        return 1
    completer = kind(program, {}, "fatelog", "_FATELOG_COMPLETE")
    if action == "source":
        click.echo(completer.source())
    else:
        click.echo("\n".join(map(completer.format_completion, choices(*completer.get_completion_args()))))
    return 0


def choices(arguments: list[str], start: str) -> list[CompletionItem]:
    given, words = _sorted(arguments)
    line = read_line(ArgumentLexer(words), CATALOG)
    if arguments[-1:] == ["--file"] or (start[:1] != "-" and _awaits_path(line)):
        return [CompletionItem(start, type="file")]
    if not words and start.startswith("-"):
        return [CompletionItem(each.opts[0]) for each in program.params if each.opts[0].startswith(start)]
    # The shell has not expanded a ~ yet.
    path = Path(given.get("--file") or os.environ.get("FATELOG_FILE") or "fatelog.db").expanduser()
    request = Request(path, Seat.named(given["--as"]) if given.get("--as") else OWNER)

    @cache
    def table() -> Table:
        follower = Follower(path, request.viewer)
        with suppress(Refusal, OSError):
            follower.look()
        return follower.table

    # bash pastes a completion in unquoted, so anything but a plain word is left out.
    found = completion.complete(table, request.seat, "shell", line, start)
    return [
        CompletionItem(each.word, help=printable(each.about) or None)
        for each in found
        if each.word.replace("-", "").isalnum()
    ]


def _awaits_path(line: Line) -> bool:
    command = line.command
    if command is None or line.colon:
        return False
    return command.options[line.awaited].is_path if line.awaited in command.options else command.takes_path


def _sorted(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """Returns the options that hold for a whole run, and the other words. bash splits `--file=c.db` into three."""
    given, words = {}, []
    remaining = iter(each for each in arguments if each not in ("=", "--json"))
    for word in remaining:
        name, equals, value = word.partition("=")
        if name in _WITH_VALUES:
            given[name] = value if equals else next(remaining, "")
        else:
            words.append(word)
    return given, words
