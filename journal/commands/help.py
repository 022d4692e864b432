import click
from click.shell_completion import get_completion_class

from journal.engine.call import Call
from journal.replies.screen import Reply
from journal.syntax.command import Catalog, Section, choice, program
from journal.syntax.parser import named
from projections.game.seats import ANYONE

section = Section("Help")
_WIDTH = 80


@section.command("help [COMMAND]", "help roll", ANYONE)
@click.argument("name", required=False, metavar="COMMAND")
def help(call: Call, name: str | None) -> Reply:
    """List the commands, or explain one."""
    if name is None:
        return _text(overview(call.catalog))
    command = named(name, call.catalog)
    return _text(command.get_help(click.Context(command, info_name=command.name)))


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
    context = click.Context(program, info_name="fatelog", terminal_width=_WIDTH)
    formatter = context.make_formatter()
    program.format_help(context, formatter)
    for each in catalog.sections():
        with formatter.section(each.title):
            formatter.write_dl(
                [(f"{name:10}", command.get_short_help_str(66)) for name, command in each.commands.items()]
            )
    formatter.write_paragraph()
    formatter.write_text(
        "A newcomer needs only `new`, `pc`, `roll` and `recap`. Start with `fatelog demo` or `fatelog live`. "
        "`fatelog help roll` explains a command, with an example."
    )
    return formatter.getvalue().rstrip("\n")


def _text(text: str) -> Reply:
    return Reply(lambda: {"text": text}, lambda screen: screen.write([text, "\n"]), is_document=True)
