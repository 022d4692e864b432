"""A command line from the shell, and its exit status."""

from collections.abc import Sequence

import click

from events.errors import Refusal
from journal.cli.app import App, misuse
from journal.cli.command import shared_options
from journal.cli.dispatch import COMMANDS, SECTIONS, UnknownCommand, resolve
from journal.language.splitter import Arguments
from journal.views.screen import Reply, spell_out_unencodable

_PIPE_CLOSED = 141


class _Fatelog(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if ctx.resilient_parsing:
            # While completing, dice such as --00 must not pass for options.
            name, command, rest = super().resolve_command(ctx, args)
            return (name, command, [each for each in rest if each[:1] != "-" or each[2:].replace("-", "").isalpha()])
        found, arguments = resolve(Arguments(args))
        return found.name, found, arguments

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in SECTIONS:
            with formatter.section(section.title):
                formatter.write_dl([(f"{each.name:10}", each.get_short_help_str(66)) for each in section.commands])


fatelog = _Fatelog(
    "fatelog",
    dict(COMMANDS),
    params=[*shared_options(hidden=False)],
    help="A session journal for tabletop storytellers.",
    epilog="Start with `fatelog demo` or `fatelog live`. `fatelog help roll` explains a command, with an example.",
    invoke_without_command=True,
    subcommand_metavar="COMMAND ...",
)
click.version_option(package_name="fatelog", message="fatelog %(version)s")(fatelog)


def run(arguments: Sequence[str]) -> int:
    """One command line, and its exit status."""
    spell_out_unencodable()
    app = App()
    try:
        try:
            with app.command():
                app.show(_invoke(app, ["help"] if arguments in ([], ["-h"]) else list(arguments)))
        except (Refusal, click.ClickException) as error:
            # It may have failed before --json was read.
            app.json |= "--json" in arguments
            app.refuse(error if isinstance(error, Refusal) else misuse(error))
            return 2 if isinstance(error, UnknownCommand | click.UsageError) else 1
    except click.exceptions.Exit as done:
        return done.exit_code
    except OSError as error:
        return _PIPE_CLOSED if isinstance(error, BrokenPipeError) else 1
    return 0


def _invoke(app: App, arguments: list[str]) -> Reply | None:
    with fatelog.make_context("fatelog", arguments, obj=app) as context:
        reply: Reply | None = fatelog.invoke(context)
        if context.invoked_subcommand is None:
            raise click.UsageError("A command is missing.")
        return reply
