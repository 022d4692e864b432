"""How a command is declared: its form, an example, and where it may be typed."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from journal.cli.app import App
from journal.cli.options import complete_words
from journal.language.grammar import Grammar, Style
from journal.views.screen import Reply

if TYPE_CHECKING:
    from events.base import Ask
    from journal.rules.chance import Chance
    from projections.table.state import Table

Decorator = Callable[[Callable[..., Any]], "Command"]
ANYWHERE = ("shell", "prompt", "pipe", "script")
OUTSIDE_SCRIPTS = ("shell", "prompt", "pipe")


class Command(click.Command):
    form: str
    example: str
    style: Style
    places: tuple[str, ...]

    @cached_property
    def grammar(self) -> Grammar:
        options = [each for each in self.params if isinstance(each, click.Option)]
        return Grammar(self.style, {"--help": False} | {each.opts[0]: not each.is_flag for each in options})

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage("fatelog", self.form)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  fatelog {self.example}\n")


class MoveCommand(Command):
    """Its callback turns what was typed into an ask. The rules, the log and the reply are the same for all."""

    def ask(self, ctx: click.Context, table: "Table", number: int, chance: "Chance", earlier: "Ask | None") -> "Ask":
        from journal.language.typed import Typed

        options = dict(ctx.params)
        arguments, words = list(options.pop("arguments")), options.pop("words", None)
        read: Callable[..., Ask] | None = self.callback
        assert read
        typed: Typed = Typed(table, number, chance, self.form, arguments, words, earlier)
        return read(typed, **options)

    def invoke(self, ctx: click.Context) -> Reply:
        from journal.views import replies
        from projections.audience import Frame

        app: App = ctx.obj
        with app.writing(create=self.name == "new") as campaign:
            move = campaign.make(self.ask(ctx, campaign.table, campaign.next_number, campaign.chance, None))
        return replies.reply(lambda: replies.after_move(Frame(move, campaign.table, gm=app.gm)))


class Section:
    """A heading of the help, and its commands."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.commands: list[Command] = []

    def command(
        self, form: str, example: str, *, style: Style = "plain", places: tuple[str, ...] = OUTSIDE_SCRIPTS
    ) -> Decorator:
        """The callback takes the app, and returns its reply unless it has printed one."""
        return lambda callback: self._add(Command, click.pass_obj(callback), form, example, style, places)

    def move(self, form: str, example: str, style: Style = "words") -> Decorator:
        def declare(callback: Callable[..., "Ask"]) -> Command:
            command = self._add(MoveCommand, callback, form, example, style, ANYWHERE)
            command.params.append(
                click.Argument(["arguments"], nargs=-1, type=click.UNPROCESSED, shell_complete=complete_words)
            )
            if style != "title":
                command.params.append(click.Option(["--words"], help="The story's words, in place of a colon."))
            return command

        return declare

    def _add(
        self,
        kind: type[Command],
        callback: Callable[..., Any],
        form: str,
        example: str,
        style: Style,
        places: tuple[str, ...],
    ) -> Command:
        command = click.command(form.split()[0].split("[")[0], cls=kind)(callback)
        command.form, command.example, command.style, command.places = form, example, style, places
        command.params += shared_options(hidden=True)
        self.commands.append(command)
        return command


@cache
def shared_options(*, hidden: bool) -> list[click.Parameter]:
    """`--file` and `--json`, which may stand before or after the command."""
    return [
        click.Option(
            ["--file"],
            type=click.Path(readable=False, path_type=Path),
            envvar=None if hidden else "FATELOG_FILE",
            metavar="PATH",
            help="The journal. Default: $FATELOG_FILE, else fatelog.db.",
            callback=_choose_file,
            expose_value=False,
            hidden=hidden,
        ),
        click.Option(
            ["--json"], is_flag=True, help="Answer in JSON.", callback=_choose_json, expose_value=False, hidden=hidden
        ),
    ]


def _choose_file(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    app = ctx.ensure_object(App)
    if path is not None:
        _require_shell(ctx, "--file")
        app.path = path


def _choose_json(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    app = ctx.ensure_object(App)
    if wanted and not app.json:
        _require_shell(ctx, "--json")
        app.json = True


def _require_shell(ctx: click.Context, option: str) -> None:
    if ctx.obj.place != "shell":
        raise click.UsageError(f"{option} holds for a whole run, so it goes before `live` or `run`.", ctx)
