"""The help, which is made from the commands' declarations."""

import inspect
from collections.abc import Iterator

import click
from click.shell_completion import get_completion_class

from events.errors import Refusal
from journal.commands.program import program
from journal.engine.call import Call
from journal.engine.tools import Section, choice
from journal.moves.declaration import MoveCommand
from journal.replies.screen import Reply
from journal.syntax.activities import Activity, by_use
from journal.syntax.command import Catalog, Command, command_named, commands_for
from projections.table.permissions import ANYONE
from projections.text.blocks import Block, block, blocks_of
from projections.text.phrases import command as typed
from projections.text.phrases import with_commands

section = Section(Activity.SETTING_UP)

_WIDTH = 80
# What a first evening needs.
_FIRST = ("new", "pc", "roll", "recap", "live", "demo")


@section.command("help [COMMAND]", "help roll", ANYONE)
@click.argument("name", required=False, metavar="COMMAND")
def help(call: Call, name: str | None) -> Reply:
    """List the commands, or explain one."""
    if name is None:
        activities = _activities(call)
        return _text(_every_command(call.catalog, activities))._replace(blocks=lambda: _listed(call, activities))
    command = command_named(name, call.catalog)
    fields = {"fields": [each.data() for each in command.controls()]} if isinstance(command, MoveCommand) else {}
    return _text(_explanation(command), **fields)._replace(blocks=lambda: _explained(command))


def _activities(call: Call) -> list[Activity]:
    try:
        return by_use(is_fate=call.timeline().table().rule_set.is_fate)
    except (Refusal, OSError):
        # Help is most wanted when there is no journal, or a damaged one.
        return list(Activity)


def _listed(call: Call, activities: list[Activity]) -> Iterator[Block]:
    for activity in activities:
        own = (each for each in commands_for(activity, call.catalog) if each.is_for(call.seat, call.request.channel))
        yield from blocks_of("part", activity, ([typed(each.name), " ", *with_commands(each.summary)] for each in own))


def _explained(command: Command) -> Iterator[Block]:
    yield block("paragraph", [typed(command.form)])
    yield from (block("paragraph", with_commands(" ".join(each.split()))) for each in command.help.split("\n\n"))
    yield from blocks_of("part", "Options", ([typed(usage), " ", about] for usage, about in option_rows(command)))
    yield from blocks_of("part", "Example", [[typed(command.example)]])


@section.command("completion bash|zsh|fish", "completion bash", ANYONE, channels=("shell",))
@click.argument("shell", type=choice("bash", "zsh", "fish"))
def completion(call: Call, shell: str) -> Reply:
    """Print the script that gives a shell Tab completion.

    \b
    bash, in ~/.bashrc:    eval "$(fatelog completion bash)"
    zsh, in ~/.zshrc:      eval "$(fatelog completion zsh)"
    fish, in config.fish:  fatelog completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    return _text(completer(program, {}, "fatelog", "_FATELOG_COMPLETE").source())


def overview(catalog: Catalog) -> str:
    """Returns what `fatelog --help` prints: one screen."""
    formatter = _with_program()
    with formatter.section("To begin"):
        formatter.write_dl([(f"{name:10}", command_named(name, catalog).summary) for name in _FIRST])
    formatter.write_paragraph()
    formatter.write_text("`fatelog help` lists every command, and `fatelog help roll` explains one.")
    return formatter.getvalue().rstrip("\n")


def option_rows(command: Command) -> list[tuple[str, str]]:
    return [(each.usage, each.help) for each in command.options.values() if each.help]


def notes(command: Command) -> str:
    return f"Seats: {command.seats.who}." + (f" Short form: {command.short}." if command.short else "")


def _every_command(catalog: Catalog, activities: list[Activity]) -> str:
    formatter = _with_program()
    for activity in activities:
        with formatter.section(activity):
            formatter.write_dl([(f"{each.name:10}", each.summary) for each in commands_for(activity, catalog)])
    formatter.write_paragraph()
    formatter.write_text(
        "A newcomer needs only `new`, `pc`, `roll` and `recap`. Start with `fatelog demo` or `fatelog live`. "
        "`fatelog help roll` explains a command, with an example."
    )
    return formatter.getvalue().rstrip("\n")


def _explanation(command: Command) -> str:
    formatter = click.HelpFormatter()
    formatter.write_usage("fatelog", command.form)
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(inspect.cleandoc(command.help))
    if rows := option_rows(command):
        with formatter.section("Options"):
            formatter.write_dl(rows)
    formatter.write_paragraph()
    formatter.write_text(notes(command))
    with formatter.section("Example"):
        formatter.write(f"  fatelog {command.example}")
    return formatter.getvalue()


def _with_program() -> click.HelpFormatter:
    """Returns a formatter that holds the program's own usage and options."""
    context = click.Context(program, info_name="fatelog", terminal_width=_WIDTH)
    program.format_help(context, formatter := context.make_formatter())
    return formatter


def _text(text: str, **more: object) -> Reply:
    return Reply(lambda: {"text": text, **more}, lambda screen: screen.write([text, "\n"]), is_document=True)
