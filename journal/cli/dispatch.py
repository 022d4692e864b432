"""From typed words to a command, the same way in the shell, a script and the prompt."""

from collections.abc import Mapping

import click

from events.errors import Invalid, Refusal
from journal.cli import cast, dilemma, files, help, history, play, rolls, story, views
from journal.cli.app import App, misuse
from journal.cli.command import Command, MoveCommand
from journal.language.splitter import Line, Words, shown
from journal.views.screen import Reply

SECTIONS = [each.section for each in (story, cast, rolls, dilemma, history, views, play, files, help)]
COMMANDS: Mapping[str, Command] = {each.name or "": each for section in SECTIONS for each in section.commands}
_WHY_NOT = {
    "script": "A script holds only moves and history commands.",
    "prompt": "Type `quit` first, and run it from the shell.",
    "pipe": "Run it from the shell.",
}


def resolve(words: Words) -> tuple[Command, list[str]]:
    """The command, and its arguments as click should see them."""
    name, colon = words.command()
    command = find(name)
    try:
        arguments = _amend(command, words) if name == "amend" else command.grammar.arrange(words, colon=colon)
    except click.UsageError as error:
        raise click.UsageError(error.message, click.Context(command)) from None
    if _asks_help(arguments):
        return COMMANDS["help"], [name]
    return command, arguments


def find(name: str) -> Command:
    if name not in COMMANDS:
        guess = f"Did you mean `{near}`? " if (near := nearest(name)) else ""
        raise UnknownCommand(
            f"{shown(name)} is not a command.", f"{guess}To narrate, start with `>` or `tell`; `help` lists the rest."
        )
    return COMMANDS[name]


def nearest(name: str) -> str | None:
    from difflib import get_close_matches

    begun = [each for each in COMMANDS if name and each.startswith(name)]
    return next(iter(begun or get_close_matches(name[:40], COMMANDS, n=1, cutoff=0.7)), None)


def execute(app: App, line: str) -> Reply | None:
    """Run one line of a script or of `live`."""
    try:
        command, arguments = resolve(Line(line))
        if app.place not in command.places:
            raise Invalid(f"`{command.name}` cannot be used here.", _WHY_NOT[app.place])
        with command.make_context(command.name, arguments, obj=app) as context:
            reply: Reply | None = command.invoke(context)
            return reply
    except click.ClickException as error:
        raise misuse(error) from None


def answer(app: App, line: str) -> bool:
    """Run one line and print its reply or its refusal. False if it was refused."""
    try:
        with app.command():
            app.show(execute(app, line))
    except Refusal as refusal:
        app.refuse(refusal)
        return False
    return True


class UnknownCommand(Invalid):
    """A usage error, which the shell tells apart by its exit status."""

    def within(self, place: str) -> Refusal:
        return Invalid(self.problem, self.hint).within(place)


def _amend(amend: Command, words: Words) -> list[str]:
    """`amend M: TEXT` has words like any move. `amend M MOVE` holds a move, arranged by its own grammar."""
    options = amend.grammar.leading_options(words)
    number = words.peek()
    if number is None:
        return [*options, "--"]
    words.take()
    following = words.peek()
    if number.colon or following is None or following == ":" or following.startswith("--"):
        arranged = amend.grammar.arrange(words, colon=number.colon)
        split = arranged.index("--") + 1
        return [*options, *arranged[:split], number.without_colon(), *arranged[split:]]
    name, colon = words.command()
    retyped = COMMANDS.get(name)
    if not isinstance(retyped, MoveCommand):
        raise Invalid("After its number, `amend` takes a move or a colon.", "For new words, type `amend M: TEXT`.")
    arranged = retyped.grammar.arrange(words, colon=colon)
    return ["--help", "--"] if _asks_help(arranged) else [*options, "--", number, name, *arranged]


def _asks_help(arranged: list[str]) -> bool:
    return "--help" in arranged[: arranged.index("--")]
