"""How a tool is declared. A tool is any command that is no move: a view, a correction, or work on files."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from journal.engine.call import Call
from journal.replies.screen import Launch, Reply
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument
from journal.syntax.command import GENERAL, OUTSIDE_SCRIPTS, WORDS, Channel, Command, Option
from journal.syntax.line import Line
from projections.table.permissions import Seats

Decorator = Callable[[Any], Any]


class HomePath(click.Path):
    """A path in which `~` is the home folder. Only a shell would expand it, and not after `--output=`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)  # noqa: PTH111, keeps a closing slash


PATH = HomePath(readable=False, path_type=Path)
NAMED_FILE = HomePath(readable=False, allow_dash=True)  # as text, for a message to repeat it as it was typed


@dataclass(kw_only=True, eq=False)
class Tool(Command):
    """A command that is no move. click converts its options and arguments, once the parser has sorted them."""

    converter: click.Command
    completes: Argument | None = None  # gives the completions of its arguments

    def values(self, line: Line) -> dict[str, Any]:
        """Returns the keyword arguments of its function."""
        own = [(name, value) for name, value in line.options if self.options[name] not in GENERAL]
        options = [f"{name}={value}" if self.options[name].metavar else name for name, value in own]
        try:
            return self.converter.make_context(self.name, [*options, "--", *line.arguments]).params
        except click.ClickException as error:
            raise self.misuse(error.format_message()[:500]) from None

    def run(self, call: Call, line: Line) -> Reply | Launch:
        """Calls its function, which gets the whole line too if it has a parameter called `line`."""
        function = self.converter.callback
        assert function
        whole = {"line": line} if "line" in function.__annotations__ else {}
        reply: Reply | Launch = function(call, **self.values(line), **whole)
        return reply


class Section:
    """Tools for one activity."""

    def __init__(self, activity: Activity) -> None:
        self.activity = activity
        self.commands: dict[str, Tool] = {}

    def command(
        self,
        form: str,
        example: str,
        seats: Seats,
        *,
        channels: tuple[Channel, ...] = OUTSIDE_SCRIPTS,
        short: str | None = None,
        holds_move: bool = False,
        completes: Argument | None = None,
    ) -> Decorator:
        """Declares the function below, with its click options and arguments. Its docstring is the help."""

        def declare(function: Callable[..., Any]) -> Tool:
            name = form.split()[0]
            converter = click.command(name, add_help_option=False)(function)
            options = [_option(each) for each in converter.params if isinstance(each, click.Option)]
            tool = self.commands[name] = Tool(
                name=name,
                activity=self.activity,
                form=form,
                help=function.__doc__ or "",
                example=example,
                seats=seats,
                style="words" if holds_move else "plain",
                options={each.name: each for each in options},
                channels=channels,
                short=short,
                is_public=holds_move,
                holds_move=holds_move,
                takes_path=any(
                    isinstance(each, click.Argument) and isinstance(each.type, click.Path) for each in converter.params
                ),
                converter=converter,
                completes=completes,
            )
            return tool

        return declare


def choice(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def _option(declared: click.Option) -> Option:
    name, choices = declared.opts[0], getattr(declared.type, "choices", ["TEXT"])
    return Option(
        name,
        declared.help or "",
        "" if declared.is_flag else declared.metavar or "|".join(choices),
        "verbatim" if name == WORDS.name else "word",
        is_secret=name == "--gm",
        is_path=isinstance(declared.type, click.Path),
    )
