"""How a command is declared: its form, an example, its options, who may use it, and where."""

import os
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, Protocol

import click

from journal.syntax import values
from journal.syntax.grammar import Grammar, Style
from projections.game.seats import Seats

Channel = Literal["shell", "prompt", "pipe", "script"]
ANYWHERE: tuple[Channel, ...] = ("shell", "prompt", "pipe", "script")
OUTSIDE_SCRIPTS: tuple[Channel, ...] = ("shell", "prompt", "pipe")
Decorator = Callable[[Callable[..., Any]], "Command"]


class HomePath(click.Path):
    """A path in which `~` is the home folder. Only a shell would expand it, and not after `--output=`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)  # noqa: PTH111, keeps a closing slash


PATH = HomePath(readable=False, path_type=Path)
NAMED_FILE = HomePath(readable=False, allow_dash=True)  # as text, for a message to repeat it as it was typed


class Option(click.Option):
    def __init__(self, *names: Any, secret: bool = False, **settings: Any) -> None:
        """With `secret`, a line that has it is the GM's and leaves a shared screen."""
        super().__init__(*names, **settings)
        self.secret = secret


def option(*names: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, cls=Option, **settings)


class Command(click.Command):
    """The callback of a move reads a `Typed` into an ask. Any other takes a `Call` and returns a reply."""

    name: str
    form: str
    example: str
    seats: Seats
    style: Style
    channels: tuple[Channel, ...]
    is_move = False
    short: str | None = None  # one letter that stands for it
    is_hidden = False  # it reads or holds secrets, so the line leaves a shared screen
    holds_move = False  # after a move's number comes a whole move

    @cached_property
    def options(self) -> dict[str, click.Option]:
        return {each.opts[0]: each for each in self.params if isinstance(each, click.Option)}

    @cached_property
    def secret_options(self) -> list[str]:
        return [name for name, each in self.options.items() if isinstance(each, Option) and each.secret]

    @cached_property
    def grammar(self) -> Grammar:
        takes_value = {"--help": False} | {name: not each.is_flag for name, each in self.options.items()}
        return Grammar(self.style, takes_value, (self.is_move or self.holds_move) and self.name != "note")

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage("fatelog", self.form)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write_text(self.notes)
        with formatter.section("Example"):
            formatter.write(f"  fatelog {self.example}\n")

    @property
    def notes(self) -> str:
        return f"Seats: {self.seats.who}." + (f" Short form: {self.short}." if self.short else "")


class Section:
    """A heading of the help, and its commands."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.commands: dict[str, Command] = {}

    def command(
        self,
        form: str,
        example: str,
        seats: Seats,
        *,
        style: Style = "plain",
        channels: tuple[Channel, ...] = OUTSIDE_SCRIPTS,
        short: str | None = None,
        holds_move: bool = False,
    ) -> Decorator:
        def declare(callback: Callable[..., Any]) -> Command:
            command = click.command(form.split()[0].split("[")[0], cls=Command)(callback)
            command.form, command.example, command.seats, command.style = form, example, seats, style
            command.channels, command.short, command.holds_move = channels, short, holds_move
            command.params += _whole_run_options()
            self.commands[command.name] = command
            return command

        return declare

    def move(
        self,
        form: str,
        example: str,
        seats: Seats,
        style: Style = "words",
        *,
        short: str | None = None,
        hidden: bool = False,
    ) -> Decorator:
        def declare(reader: Callable[..., Any]) -> Command:
            command = self.command(form, example, seats, style=style, channels=ANYWHERE, short=short)(reader)
            command.is_move, command.is_hidden = True, hidden
            command.params += _move_parameters()[: 1 if style == "title" else 2]
            return command

        return declare


# What may stand before the command.
program = click.Command(
    "fatelog",
    params=[
        click.Option(
            ["--file"],
            type=PATH,
            envvar="FATELOG_FILE",
            default="fatelog.db",
            metavar="PATH",
            help="The journal. Default: $FATELOG_FILE, else fatelog.db.",
        ),
        click.Option(
            ["--as", "seat"], metavar="SEAT", help="Act as gm, screen or a player. Default: the file's owner."
        ),
        click.Option(["--json"], is_flag=True, help="Answer in JSON."),
        click.Option(["--version"], is_flag=True, help="Show the version and exit."),
        click.Option(["--help", "-h"], is_flag=True, help="Show this message and exit."),
        click.Argument(["words"], nargs=-1, type=click.UNPROCESSED, metavar="COMMAND ..."),
    ],
    help="A session journal for tabletop storytellers.",
    add_help_option=False,
    context_settings={"allow_interspersed_args": False},
)


class Catalog(Protocol):
    """Every command, for those that read or list the others."""

    @property
    def names(self) -> Sequence[str]: ...

    def get(self, name: str) -> Command | None: ...

    def sections(self) -> Sequence[Section]: ...


@cache
def _whole_run_options() -> list[click.Parameter]:
    """They may stand after the command as well as before it, but only in the shell."""
    return [click.Option(["--file"], type=PATH, hidden=True), click.Option(["--json"], is_flag=True, hidden=True)]


@cache
def _move_parameters() -> list[click.Parameter]:
    return [
        click.Argument(["arguments"], nargs=-1, type=click.UNPROCESSED),
        click.Option(["--words"], help="The story's words, in place of a colon."),
    ]


def choice(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def whole_number(what: str, lowest: int = 1, highest: int = 10**9) -> Callable[[object], int]:
    return lambda text: values.number(str(text).lstrip("#"), what, lowest, highest)


move_number = whole_number("A move's number")


def secret_option() -> Callable[[Any], Any]:
    """The reader never sees it: it gets the table with its secrets, and its ask is wrapped."""
    return option("--secret", is_flag=True, secret=True, help="Keep it from the table. For the GM.")
