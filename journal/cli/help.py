import click

from journal.cli.app import App
from journal.cli.command import Section
from journal.cli.options import choice
from journal.views.screen import Reply

section = Section("Help")


@section.command("help [COMMAND]", "help roll")
@click.argument("name", required=False, metavar="COMMAND")
def help(app: App, name: str | None) -> Reply:
    """List the commands, or explain one."""
    from journal.cli.dispatch import find
    from journal.cli.main import fatelog

    command = find(name.lower()) if name else fatelog
    text = command.get_help(click.Context(command, info_name=command.name))
    return Reply(lambda: {"text": text}, lambda screen: screen.write([text, "\n"]))


@section.command("completion bash|zsh|fish", "completion bash", places=("shell",))
@click.argument("shell", type=choice("bash", "zsh", "fish"))
def completion(app: App, shell: str) -> Reply:
    """Print the script that gives a shell Tab completion.

    \b
    bash, in ~/.bashrc:    eval "$(fatelog completion bash)"
    zsh, in ~/.zshrc:      eval "$(fatelog completion zsh)"
    fish, in config.fish:  fatelog completion fish | source
    """
    from click.shell_completion import get_completion_class

    from journal.cli.files import document
    from journal.cli.main import fatelog

    completer = get_completion_class(shell)
    assert completer
    return document([completer(fatelog, {}, "fatelog", "_FATELOG_COMPLETE").source()], None)
